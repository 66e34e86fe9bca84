// Wraps LangChain's tools, and reads what a tool is invoked with.

import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { canonicalJson } from '@agentrig/internal/json-text';
import { KNOWS_CALLER } from '@agentrig/internal/knows-caller';
import { readProperty } from '@agentrig/internal/unknown-values';
import { type Callbacks, parseCallbackConfigArg } from '@langchain/core/callbacks/manager';
import { AIMessage, type ToolCall } from '@langchain/core/messages';
import { ensureConfig, Runnable, type RunnableConfig } from '@langchain/core/runnables';
import { isBroken, mayBeRounded, rawArguments } from './broken-calls.js';
import { stateInOlderGraph } from './compat/graph-task.js';
import { requireLangChain } from './compat/installed-core.js';
import type { Caller, CallerOptions, SameTools, ToolList } from './types.js';

/** What tool nodes and graphs add to the config that a tool gets. */
interface ToolConfig extends RunnableConfig {
  readonly toolCall?: ToolCall;
  readonly state?: unknown;
  readonly context?: unknown;
}

/** Wraps each tool that the application runs. A provider's own tools pass through. */
export function wrapTools<Tools extends ToolList>(
  tools: Tools,
  wrap: (tool: Runnable) => Runnable,
): SameTools<Tools>;
export function wrapTools(tools: ToolList, wrap: (tool: Runnable) => Runnable): object[] {
  requireLangChain();
  if (!Array.isArray(tools)) throw mustBe('tools', 'an array of LangChain tools', tools);
  return tools.map((tool) => {
    if (Runnable.isRunnable(tool)) return wrap(tool);
    // Passed through, such a tool would look wrapped and never run.
    if (!readProperty(tool, 'execute')) return tool;
    throw mustBe('A tool', "LangChain's (toLangChainTools converts agentrig's)", tool);
  });
}

/** The tool with another `invoke`. It is a proxy, so that the tool keeps its class and its private fields, and the original is untouched. */
export function withInvoke<Tool extends object>(
  tool: Tool,
  invoke: (input: unknown, config: RunnableConfig) => Promise<unknown>,
  marks: Readonly<Record<symbol, unknown>> = {},
): Tool {
  const overrides: Readonly<Record<PropertyKey, unknown>> = {
    ...marks,
    invoke: (input: unknown, config?: RunnableConfig) => invoke(input, ensureConfig(config)),
    call: (input: unknown, config?: Callbacks | RunnableConfig) =>
      invoke(input, ensureConfig(parseCallbackConfigArg(config))),
  };
  return new Proxy(tool, {
    get: (target, key) =>
      Object.hasOwn(overrides, key) ? overrides[key] : target[key as keyof Tool],
    defineProperty: (target, key, property) =>
      Reflect.defineProperty(Object.hasOwn(overrides, key) ? overrides : target, key, property),
  });
}

/** A call in the shape that the tool pipeline takes. Without an `id`, no model made it. */
export interface ReceivedCall {
  /** The model's id for the call. */
  readonly id: string | undefined;
  /** The arguments as LangChain parsed them. */
  readonly arguments: unknown;
  /** The arguments as the model wrote them, for a schema to read. */
  readonly text?: string | undefined;
  /** Set if LangChain completed arguments that were cut off, or if a number may have lost digits. */
  readonly malformed?: 'truncated' | 'syntax';
  /** The same for all calls of one reply. */
  readonly turn?: string | undefined;
}

/** Reads what a tool is invoked with. Tool nodes add the graph's state, which has the reply. */
export function readToolCall(input: unknown, config: ToolConfig): ReceivedCall {
  const { id } = (isToolCall(input) ? input : config.toolCall) ?? {};
  const given = isToolCall(input) ? input.args : input;
  // A tool without a schema takes text, which its model sends under this key.
  const args = typeof given === 'string' ? { input: given } : given;
  const reply = replyThatMade(id, config.state ?? stateInOlderGraph(config));
  if (!reply) return { id, arguments: args };
  const turn = reply.id;
  if (isBroken(reply, id)) return { id, turn, arguments: args, malformed: 'truncated' };
  if (mayBeRounded(reply, id, args)) return { id, turn, arguments: args, malformed: 'syntax' };
  // Only the text shows a number that was rounded or a key that came twice. A person may have
  // edited the arguments since, and then it no longer counts.
  const text = rawArguments(reply, id)?.trim();
  const isCurrent = text && canonicalJson(JSON.parse(text)) === canonicalJson(args);
  return { id, turn, arguments: args, text: isCurrent ? text : undefined };
}

function isToolCall(input: unknown): input is ToolCall {
  return readProperty(input, 'type') === 'tool_call';
}

export function replyThatMade(id: string | undefined, state: unknown): AIMessage | undefined {
  const messages = readProperty(state, 'messages') ?? state;
  if (id === undefined || !Array.isArray(messages)) return undefined;
  return messages.findLast(
    (message) =>
      AIMessage.isInstance(message) && message.tool_calls?.some((call) => call.id === id),
  );
}

/** Refuses a misspelled option, and a LangChain whose calls we cannot read. */
export function checkCallerOptions<Context>(owner: string, options: CallerOptions<Context>): void {
  requireLangChain();
  if (typeof options !== 'function')
    checkOptionNames(owner, options, ['scope', 'tenant', 'context']);
}

/** Who makes a call, from the user's options and, unless the gate knows better, from the graph. */
export function callerOf<Context>(
  gate: object,
  config: ToolConfig,
  options: CallerOptions<Context>,
): Caller<Context> & { readonly context: Context; readonly signal: AbortSignal | undefined } {
  const thread = config.configurable?.thread_id;
  const scope = thread == null ? undefined : String(thread);
  const ofGraph = KNOWS_CALLER.readFrom(gate) ? {} : { scope, context: config.context };
  const caller = { ...ofGraph, ...(typeof options === 'function' ? options(config) : options) };
  // A graph's context has the type that its tools were written for.
  return { ...caller, context: caller.context as Context, signal: config.signal };
}
