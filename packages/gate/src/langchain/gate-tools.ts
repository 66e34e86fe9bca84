import { mustBe } from '@agentrig/internal/invalid-argument';
import {
  type CallerOptions,
  checkCallerOptions,
} from '@agentrig/internal/langchain/tools/caller-of';
import { PASSES_THROUGH } from '@agentrig/internal/langchain/tools/tool-marks';
import { readProperty } from '@agentrig/internal/read-property';
import type { ToolInvocation } from '@agentrig/tools';
import { type Callbacks, parseCallbackConfigArg } from '@langchain/core/callbacks/manager';
import { ensureConfig, Runnable, type RunnableConfig } from '@langchain/core/runnables';
import type { ClientTool, ServerTool } from '@langchain/core/tools';
import { guardCall, type ToolGuard } from './guard-call.js';
import { schemaOf } from './schema-of.js';

/**
 * The same tools, of the same types, with each call under the gate's policies for the tool's name.
 * A refusal or a failure reaches the model as a message. A provider's own tools pass through.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * const toolNode = new ToolNode(gateTools(gate, [refund, lookUpOrder]));
 */
export function gateTools<
  const Tools extends readonly (ClientTool | ServerTool)[],
  Context = unknown,
>(
  gate: ToolGuard<Context>,
  tools: Tools,
  options?: CallerOptions<Context>,
): { -readonly [Index in keyof Tools]: Tools[Index] };
export function gateTools(
  gate: ToolGuard<unknown>,
  tools: readonly object[],
  options: CallerOptions<unknown> = {},
): object[] {
  checkGate('gateTools', gate, options);
  if (!Array.isArray(tools)) throw mustBe('tools', 'an array of LangChain tools', tools);
  return tools.map((tool) => {
    // Left as it is, such a tool would look guarded and never run.
    if (readProperty(tool, 'execute') && !Runnable.isRunnable(tool)) {
      throw mustBe('A tool', "LangChain's (toLangChainTools converts agentrig's)", tool);
    }
    return gateTool(gate, tool, options);
  });
}

export function checkGate<Context>(
  owner: string,
  gate: ToolGuard<Context>,
  options: CallerOptions<Context>,
): void {
  if (typeof readProperty(gate, 'guard') !== 'function')
    throw mustBe('gate', 'an AgenticGate', gate);
  checkCallerOptions(owner, options);
}

/** A proxy, so that the tool keeps its class and its private fields, and the original stays as it is. */
export function gateTool<Tool extends object, Context>(
  gate: ToolGuard<Context>,
  tool: Tool,
  options: CallerOptions<Context>,
): Tool {
  const gates: readonly object[] = Reflect.get(Object(tool), PASSES_THROUGH) ?? [];
  if (!Runnable.isRunnable(tool) || gates.includes(gate)) return tool;
  const invoke = (input: unknown, given?: RunnableConfig): Promise<unknown> => {
    const config = ensureConfig(given);
    const run = (call: ToolInvocation<Context>): Promise<unknown> =>
      runTool(tool, input, config, call);
    return guardCall(
      gate,
      { name: tool.getName(), ...schemaOf(tool), input, config, run },
      options,
    );
  };
  const overrides = new Map<PropertyKey, unknown>([
    ['invoke', invoke],
    [
      'call',
      (input: unknown, given?: Callbacks | RunnableConfig) =>
        invoke(input, parseCallbackConfigArg(given)),
    ],
    [PASSES_THROUGH, [...gates, gate]],
  ]);
  return new Proxy(tool, { get: (target, key) => overrides.get(key) ?? Reflect.get(target, key) });
}

/** The tool gets the arguments as they came, since it applies its schema's transforms itself. */
async function runTool<Context>(
  tool: Runnable,
  input: unknown,
  config: RunnableConfig,
  { signal, idempotencyKey }: ToolInvocation<Context>,
): Promise<unknown> {
  const configurable = { ...config.configurable, ...(idempotencyKey && { idempotencyKey }) };
  try {
    return await tool.invoke(input, { ...config, configurable, signal });
  } catch (error) {
    // On an abort LangChain rejects while the function runs on. That is not the tool's outcome,
    // and must not reach `isHarmless`. The gate has stopped waiting by now.
    if (signal?.aborted) return new Promise(() => {});
    throw error;
  }
}
