// Where LangChain asks for a structured answer, and where it looks for one in a reply.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import type {
  ModelRepair,
  OutputForm,
  ValidAnswer,
  WrittenAnswer,
} from '@agentrig/internal/model-repair';
import { cameUnderFirstRules, rulesVersionOf } from '@agentrig/internal/rules-version';
import { isObject, isRecord } from '@agentrig/internal/unknown-values';
import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  type MessageContent,
  type ToolCall,
} from '@langchain/core/messages';
import { OutputParserException, parseJsonMarkdown } from '@langchain/core/output_parsers';
import { type Runnable, type RunnableConfig, RunnableLambda } from '@langchain/core/runnables';
import { saysCutShort } from '../../read/finish-reason.js';
import { hostedToolsRun } from './ask-again.js';
import {
  finishReasonOf,
  invalidCallsOf,
  isBroken,
  rawArguments,
  wasInterrupted,
} from './broken-calls.js';
import type { Ask, ChatPlan, ExpectedOutput, OutputRepair } from './chat-plan.js';
import { markIfFinal } from './compat/outer-retries.js';
import { isAnswerTool, toolsIn } from './describe-request.js';
import { rewriteReply } from './rewrite-reply.js';
import type { CallOptions } from './types.js';

/** A tool in OpenAI's spelling or Anthropic's. Any schema object passes for one with no name. */
interface ToolDefinition {
  readonly name?: unknown;
  readonly parameters?: object;
  readonly input_schema?: object;
}

/** OpenAI's `response_format`, which `createAgent` sets for every provider. */
type ResponseFormat = { readonly json_schema?: { readonly schema?: unknown } } | null | undefined;

interface StructuredModelSetup {
  readonly plan: ChatPlan;
  readonly schema: object;
  readonly includeRaw: boolean | undefined;
  converse(input: BaseLanguageModelInput, config: RunnableConfig): [Ask, BaseMessage[]];
}

/** What `withStructuredOutput` returns. */
export function structuredModel(setup: StructuredModelSetup): Runnable<BaseLanguageModelInput> {
  const { plan, includeRaw } = setup;
  const schema = schemaWithin(setup.schema);
  const read = async (
    ask: Ask,
    messages: BaseMessage[],
    options: CallOptions,
  ): Promise<unknown> => {
    if (!plan.outputRepair) return parseStructured(await ask(messages), schema);
    const expected = {
      forms: [{ schema }],
      isOwnTool: () => false,
      hostedToolsRun: (reply: AIMessage) => hostedToolsRun(plan, options, messages, reply),
    } as const;
    try {
      return (await plan.outputRepair(ask, messages, expected)).value;
    } catch (error) {
      throw markIfFinal(error, plan);
    }
  };
  const answer = async (
    input: BaseLanguageModelInput,
    config: RunnableConfig,
  ): Promise<unknown> => {
    const [ask, messages] = setup.converse(input, config);
    if (!includeRaw) return read(ask, messages, { ...config });
    let raw: AIMessage | undefined;
    const askAndKeep: Ask = async (history) => {
      raw = undefined;
      raw = await ask(history);
      return raw;
    };
    // As in LangChain, an answer that cannot be used is `null`, and only a failed call throws.
    const parsed = await read(askAndKeep, messages, { ...config }).catch((error) =>
      raw ? null : Promise.reject(error),
    );
    return { raw, parsed };
  };
  return RunnableLambda.from(answer).withConfig({ runName: 'StructuredOutput' });
}

/** LangChain also takes a whole tool definition in place of a schema. */
function schemaWithin(given: ToolDefinition): object {
  const inner = given?.parameters ?? given?.input_schema;
  return typeof given?.name === 'string' && inner ? inner : given;
}

/** The structured answer that a call asks for, in either of the two ways that `createAgent` has. */
export function expectedOutput(
  plan: ChatPlan,
  callOptions: CallOptions,
): ExpectedOutput | undefined {
  const options = { ...plan.routes[0].options, ...plan.bound, ...callOptions };
  const schema = (options.response_format as ResponseFormat)?.json_schema?.schema;
  const [first, ...others] = isRecord(schema) ? [{ schema }] : answerTools(plan, options);
  if (!first) return undefined;
  const forms: ExpectedOutput['forms'] = [first, ...others];
  const format = plan.agent?.responseFormat;
  return {
    forms,
    isOwnTool: (name) => forms.every(({ toolName }) => toolName !== name),
    refinement: isObject(format) && '~standard' in format ? format : undefined,
  };
}

function answerTools(plan: ChatPlan, options: CallOptions): OutputForm[] {
  return toolsIn(options).flatMap((tool) => {
    const { name, parameters = {} } = tool.function ?? {};
    return name && isAnswerTool(plan, name) ? [{ toolName: name, schema: parameters }] : [];
  });
}

/** Describes LangChain's replies to `repair`. Rejected replies never reach a graph's state. */
export function outputRepairBy(repair: ModelRepair): OutputRepair {
  return async (ask, prompt, expected) => {
    const { reply, answer } = await repair.untilValid<AIMessage, BaseMessage>({
      prompt,
      forms: expected.forms,
      refinement: expected.refinement,
      hostedToolsRun: expected.hostedToolsRun,
      ask: (messages) => ask(messages),
      answerIn: (one) => answerIn(one, expected),
      write: (role, text) => (role === 'user' ? new HumanMessage(text) : new AIMessage(text)),
    });
    if (!answer) return { reply };
    return { reply: withAnswer(reply, answer, prompt.length), value: answer.value };
  };
}

function answerIn(reply: AIMessage, expected: ExpectedOutput): WrittenAnswer | undefined {
  const calls = reply.tool_calls ?? [];
  if (calls.some(({ name }) => expected.isOwnTool(name))) return undefined;
  const finishReason = reply.additional_kwargs.refusal ? 'refusal' : finishReasonOf(reply);
  const sent = [
    ...calls.map(({ id, name, args }) => ({
      name,
      args: rawArguments(reply, id) || JSON.stringify(args),
    })),
    ...invalidCallsOf(reply),
  ];
  // Two calls are two values, which are refused unless they agree.
  const text = sent.length > 0 ? sent.map(({ args }) => args).join('\n') : reply.text;
  return { text, finishReason, toolName: sent[0]?.name, rulesVersion: rulesVersionOf(reply) };
}

/** The reply with the repaired JSON where LangChain will look for it. */
function withAnswer(reply: AIMessage, { form, input }: ValidAnswer, turn: number): AIMessage {
  const json = JSON.stringify(input);
  if (form.toolName === undefined) {
    if (reply.text === json) return reply;
    return rewriteReply(reply, { content: withText(reply.content, json), calls: [] });
  }
  const [call, ...others] = reply.tool_calls ?? [];
  const isExact = call?.name === form.toolName && JSON.stringify(call.args) === json;
  if (isExact && others.length === 0) return reply;
  const id = call?.id ?? `answer_${turn}`;
  // It has passed the tool's schema, which is that of an object.
  const args = input as ToolCall['args'];
  return rewriteReply(reply, { calls: [{ type: 'tool_call', id, name: form.toolName, args }] });
}

function withText(content: MessageContent, text: string): MessageContent {
  if (typeof content === 'string') return text;
  return [...content.filter(({ type }) => type !== 'text'), { type: 'text', text }];
}

type Validation = { readonly value?: unknown; readonly issues?: readonly unknown[] };

interface MaybeStandardSchema {
  readonly '~standard'?: { validate?(value: unknown): Validation | Promise<Validation> };
}

/**
 * Reads a structured answer from any provider's reply, and repairs nothing. LangChain's own parsers
 * each suit one way of asking, and complete JSON that was cut off.
 */
async function parseStructured(reply: AIMessage, schema: object): Promise<unknown> {
  try {
    if (mayBeCut(reply)) throw new Error(`the reply ended with ${finishReasonOf(reply)}.`);
    const value = readValue(reply);
    const { '~standard': standard }: MaybeStandardSchema = schema;
    if (!standard?.validate) return value;
    const result = await standard.validate(value);
    if (result.issues) throw new Error(JSON.stringify(result.issues));
    return result.value;
  } catch (cause) {
    const message = `Failed to parse the structured output: ${describeThrown(cause)}`;
    throw Object.assign(new OutputParserException(message, reply.text), { cause });
  }
}

/** A reason that is merely unknown casts doubt only on a number, which does not show its end. */
function mayBeCut(reply: AIMessage): boolean {
  if (!wasInterrupted(reply)) return false;
  const isFirstRules = cameUnderFirstRules(reply);
  return isFirstRules || saysCutShort(finishReasonOf(reply) ?? '') || /\d\s*$/.test(reply.text);
}

function readValue(reply: AIMessage): unknown {
  const [call] = reply.tool_calls ?? [];
  if (call && !isBroken(reply, call.id)) return call.args;
  const text = reply.text.trim();
  return /^[{[]/.test(text) ? JSON.parse(text) : parseJsonMarkdown(text, JSON.parse);
}
