// The SDK's input items, described for the repairs.

import { asFields, asList, asText, type Fields } from '../../fields.js';
import { CONVERSATION_FORMATS } from '../../formats/conversations.js';
import { shellOutput } from '../../formats/openai-responses/conversation.js';
import { UNKNOWN_SCREEN } from '../../formats/openai-responses/unknown-screen.js';
import { roleNamed } from '../../history/outline.js';
import {
  type ConversationShape,
  type HistoryRules,
  type Part,
  withChanges,
  without,
} from '../../history/repair/conversation.js';
import { resultText } from '../../history/repair/oversized-results.js';
import type { Target } from './compat/target.js';
import type { InputItem, Request } from './types.js';

export function itemsOf({ input }: Request): readonly InputItem[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : input;
}

export function textItem(role: 'user' | 'assistant', text: string): InputItem {
  if (role === 'user') return { type: 'message', role, content: text };
  return { type: 'message', role, status: 'completed', content: [{ type: 'output_text', text }] };
}

/** The rules of any model that is not OpenAI's are learned from its rejections. */
export function rulesOf({ format, name = '' }: Target): HistoryRules {
  const rules = format ? CONVERSATION_FORMATS[format].rulesFor(name) : { acceptsLateResults: true };
  // A turn is a run of items, which every model joins as its provider needs.
  return { ...rules, joinsAssistantMessages: true };
}

/** Only the Responses API is sent an item's id, which no other host would know. */
export function shapeFor({ format }: Target): ConversationShape<Fields> {
  return {
    resultsIn: 'own-message',
    roleOf({ role, type }) {
      if (role) return roleNamed(role);
      return /_call_(result|output)$/.test(asText(type)) ? 'tool' : 'assistant';
    },
    partsOf: (item) =>
      partsOf(item, format === 'openai' ? undefined : asText(item.id) || undefined),
    write,
    answer,
    say: textItem,
  };
}

/**
 * What a Chat Completions model wrote, in a form that the Responses API takes. The SDK would send
 * the completion's id as each item's, along with fields that only Chat Completions has.
 */
export function withoutChatFields(items: readonly InputItem[]): readonly InputItem[] {
  if (!items.some(isFromChat)) return items;
  return items.flatMap((item): InputItem | [] => {
    if (!isFromChat(item)) return item;
    if (item.type === 'reasoning') return [];
    const plain = without(item, 'id', 'providerData');
    const content = asList(plain.content).map((part) => without(part, 'providerData'));
    return (item.type === 'message' ? { ...plain, content } : plain) as InputItem;
  });
}

function isFromChat(item: InputItem): boolean {
  if (item.type === 'reasoning') return !item.id && item.rawContent !== undefined;
  if (item.type === 'function_call' && item.providerData?.function) return true;
  // OpenRouter's completions have ids of their own.
  return /^(chatcmpl|gen)-/.test(item.id ?? '');
}

function partsOf(source: Fields, signature: string | undefined): Part[] {
  const [id, name] = [asText(source.callId), asText(source.name)];
  switch (source.type ?? 'message') {
    case 'message':
      return partsOfMessage(source, signature);
    case 'function_call':
      return [{ kind: 'call', source, id, name, signature }];
    case 'computer_call':
    case 'apply_patch_call':
      return [{ kind: 'call', source, id, signature }];
    case 'shell_call': {
      const { type } = asFields(asFields(source.providerData).environment);
      const isHosted = asText(type).startsWith('container');
      return [{ kind: 'call', source, id, signature, isHosted }];
    }
    case 'function_call_result': {
      const { type, text } = asFields(source.output);
      const content = type === 'text' ? text : source.output;
      return [{ kind: 'result', source, id, name, content }];
    }
    case 'apply_patch_call_output':
      return [{ kind: 'result', source, id, content: source.output }];
    case 'shell_call_output':
      return [{ kind: 'result', source, id, content: [{ json: source.output }] }];
    case 'computer_call_result':
      return [{ kind: 'result', source, id }];
    case 'reasoning':
      return [{ kind: 'reasoning', source, signature }];
    default:
      return [{ kind: 'other', source }];
  }
}

function partsOfMessage(source: Fields, signature: string | undefined): Part[] {
  const { content } = source;
  if (typeof content === 'string') return [{ kind: 'text', source, text: content }];
  return asList(content).map((block) =>
    typeof block.text === 'string'
      ? { kind: 'text', source: block, text: block.text, signature }
      : { kind: 'other', source: block, signature },
  );
}

function write(item: Fields, parts: readonly Part[]): Fields {
  const isUnsigned = parts.some(({ edit }) => edit?.signature === '');
  const kept = isUnsigned ? without(item, 'id') : item;
  if (item.role) {
    const isText = typeof item.content === 'string';
    return isText ? kept : { ...kept, content: parts.map(({ source }) => source) };
  }
  const { id: callId, name, content } = parts[0]?.edit ?? {};
  const isShells = content !== undefined && item.type === 'shell_call_output';
  const output = isShells ? shellOutput(item.output, resultText(content)) : content;
  return withChanges(kept, { callId, name, output });
}

function answer({ id: callId, name, source: { type, namespace } }: Part, text: string): Fields {
  switch (type) {
    case 'computer_call': {
      const output = { type: 'computer_screenshot', data: UNKNOWN_SCREEN };
      return { type: 'computer_call_result', callId, output };
    }
    case 'shell_call': {
      const output = [{ stdout: '', stderr: text, outcome: { type: 'timeout' } }];
      return { type: 'shell_call_output', callId, output };
    }
    case 'apply_patch_call':
      return { type: 'apply_patch_call_output', callId, status: 'failed', output: text };
    default: {
      const result = { type: 'function_call_result', callId, name, status: 'completed' };
      return withChanges({ ...result, output: text }, { namespace });
    }
  }
}
