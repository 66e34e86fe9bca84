// Besides `tool_calls`, an integration keeps its provider's own copy of a reply's calls and
// signatures, and may send that copy back in their place. One that this file misses goes out
// unrepaired, and the provider's rejection reaches the caller.
// Tested on @langchain/openai 1.8.5, anthropic 1.6.6 and google-genai 2.3.7, and on 1.0.0 of each.

import { isRecord } from '@agentrig/internal/unknown-values';
import type { AIMessage, BaseMessage, ContentBlock, ToolCall } from '@langchain/core/messages';
import { asFields, asList, asText, type Fields, ofType } from '../../../fields.js';
import type { FormatName } from '../../../formats/formats.js';
import { UNKNOWN_SCREEN } from '../../../formats/openai-responses/unknown-screen.js';
import { type Part, withChanges, without } from '../../../history/repair/conversation.js';
import { renameTools } from '../../../history/repair/tool-names.js';

const GEMINI_SIGNATURES = '__gemini_function_call_thought_signatures__';
const RESPONSES_ITEM_IDS = '__openai_function_call_ids__';
const RESPONSES_CUSTOM_IDS = '__openai_custom_tool_call_ids__';

/** A message's fields, as far as they are rewritten. */
export type MessageFields = Fields & { additional_kwargs?: Fields; response_metadata?: Fields };

/** A copy of the same class. The constructors would add calls that they find in other fields. */
export function copyWith<Value extends object>(value: Value, fields: object): Value {
  return Object.assign(Object.create(Object.getPrototypeOf(value)), value, fields);
}

/** The calls that go out in this format, which include those that LangChain could not parse. */
export function sentCalls(message: AIMessage, format: FormatName): Fields[] {
  const parsed = asList(message.tool_calls);
  if (format === 'anthropic') {
    const blocks = ofType(message.content, 'tool_use');
    return [...parsed, ...blocks.filter(({ id }) => !parsed.some((call) => call.id === id))];
  }
  const customIds = message.additional_kwargs[RESPONSES_CUSTOM_IDS];
  if (isRecord(customIds)) {
    return parsed.map((call) =>
      asText(call.id) in customIds ? { ...call, isCustomTool: true } : call,
    );
  }
  if (parsed.length > 0 || !format.startsWith('openai')) return parsed;
  const raw = asList(message.additional_kwargs.tool_calls);
  return raw.map(({ id, function: called }) => ({ id, name: asFields(called).name }));
}

/** In the order of the reply, on versions that do not keep the Responses API's own items. */
export function responsesCallIds({ additional_kwargs }: AIMessage): string[] {
  return Object.keys(asFields(additional_kwargs[RESPONSES_ITEM_IDS]));
}

/** Early versions of ChatAnthropic send a reply's blocks, and leave out a call that has none. */
export function blocksForCalls(reply: AIMessage, calls: readonly ToolCall[]): ContentBlock[] {
  const { model_provider, output_version } = reply.response_metadata;
  if (model_provider !== 'anthropic' || output_version === 'v1') return [];
  return calls.map(({ id, name, args }) => ({ type: 'tool_use', id, name, input: args }));
}

/** The fields of a result for one of `sentCalls`. On the Responses API each kind has its own. */
export function resultFields(
  call: Fields,
  text: string,
  format: FormatName,
): { content: string; additional_kwargs?: Fields } {
  if (call.isComputerTool && format === 'openai-responses') {
    return { content: UNKNOWN_SCREEN, additional_kwargs: { type: 'computer_call_output' } };
  }
  return { content: text, additional_kwargs: call.isCustomTool ? { customTool: true } : {} };
}

/** Its content may be an image's URL, which is not text to be cut. */
export function isScreenshot({ additional_kwargs }: BaseMessage): boolean {
  return additional_kwargs.type === 'computer_call_output';
}

/** Stands for all the signatures that a message has outside its content. */
export function storedSignature(message: BaseMessage, format: FormatName): string {
  const { reasoning, [GEMINI_SIGNATURES]: byCall } = message.additional_kwargs;
  if (format === 'gemini') return asText(Object.values(asFields(byCall))[0]);
  return format === 'openai-responses' ? asText(asFields(reasoning).id) : '';
}

/** OpenAI takes an item's id only together with the reasoning that came before it. */
export function withoutStoredSignature(fields: MessageFields): MessageFields {
  const { additional_kwargs = {}, response_metadata = {} } = fields;
  return {
    ...fields,
    id: undefined,
    additional_kwargs: without(
      additional_kwargs,
      'reasoning',
      GEMINI_SIGNATURES,
      RESPONSES_ITEM_IDS,
    ),
    response_metadata: without(response_metadata, 'output'),
  };
}

/** The fields of a reply that may name a call. */
export function callFields(message: BaseMessage): MessageFields {
  const { content, tool_calls, tool_call_chunks, invalid_tool_calls }: Fields = { ...message };
  const { additional_kwargs, response_metadata } = message;
  const fields = { content, additional_kwargs, response_metadata };
  return withChanges(fields, { tool_calls, tool_call_chunks, invalid_tool_calls });
}

/** Carries the new ids and names of `calls` into every copy of them. */
export function withEditedCalls(fields: MessageFields, calls: readonly Part[]): MessageFields {
  const aliases = calls.flatMap(({ name = '', edit }) =>
    edit?.name ? [[name, edit.name] as const] : [],
  );
  const renamed = renameTools(fields, new Map(aliases));
  const { additional_kwargs = {}, response_metadata = {} } = renamed;
  const withIds = (list: unknown, key = 'id'): unknown =>
    Array.isArray(list) ? withNewIds(asList(list), key, calls) : undefined;
  return withChanges(renamed, {
    content: withIds(renamed.content),
    tool_calls: withIds(renamed.tool_calls),
    additional_kwargs: withChanges(additional_kwargs, {
      tool_calls: withIds(additional_kwargs.tool_calls),
    }),
    response_metadata: withChanges(response_metadata, {
      output: withIds(response_metadata.output, 'call_id'),
    }),
  });
}

/** Copies with the same id are taken to be in the order of their calls. */
function withNewIds(items: readonly Fields[], key: string, calls: readonly Part[]): Fields[] {
  const unmatched = [...calls];
  return items.map((item) => {
    if (!/call|tool_use|function/.test(asText(item.type ?? 'call'))) return item;
    const position = unmatched.findIndex(({ id }) => id === asText(item[key]));
    const [call] = position < 0 ? [] : unmatched.splice(position, 1);
    return withChanges(item, { [key]: call?.edit?.id });
  });
}
