import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import {
  type CallerOptions,
  checkCallerOptions,
} from '@agentrig/internal/langchain/tools/caller-of';
import { INVOCATION, PASSES_THROUGH } from '@agentrig/internal/langchain/tools/tool-marks';
import {
  type SameTools,
  type ToolList,
  withInvoke,
  wrapTools,
} from '@agentrig/internal/langchain/tools/wrap-tools';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolInvocation } from '@agentrig/tools';
import { Runnable, type RunnableConfig } from '@langchain/core/runnables';
import type { ToolGuard } from '../tool-guard.js';
import { guardCall } from './guard-call.js';
import { schemaOf } from './schema-of.js';
import { withLateResult } from './with-late-result.js';

/**
 * The same tools with the same types, under the gate's policies for their names. A refusal or a
 * failure reaches the model as an error message, and the run goes on.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * const toolNode = new ToolNode(gateTools(gate, [refund, lookUpOrder]));
 */
export function gateTools<const Tools extends ToolList, Context = unknown>(
  gate: ToolGuard<Context>,
  tools: Tools,
  options: CallerOptions<NoInfer<Context>> = {},
): SameTools<Tools> {
  checkGate('gateTools', gate, options);
  return wrapTools(tools, (tool) => gateTool(gate, tool, options));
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

export function gateTool<Tool extends object, Context>(
  gate: ToolGuard<Context>,
  tool: Tool,
  options: CallerOptions<Context>,
): Tool {
  const gates: readonly object[] = Reflect.get(Object(tool), PASSES_THROUGH) ?? [];
  if (!Runnable.isRunnable(tool)) return tool;
  const name = tool.getName();
  if (gates.includes(gate)) {
    if (typeof options !== 'function' && Object.keys(options).length === 0) return tool;
    throw invalidArgument(
      `Tool '${name}' already goes through this gate, so these options would not apply. Pass the tool as it was before.`,
    );
  }
  const isAnswer = readProperty(tool, 'returnDirect') === true;
  const invoke = (input: unknown, config: RunnableConfig): Promise<unknown> => {
    const run = (call: ToolInvocation<Context>, own: RunnableConfig): Promise<unknown> =>
      runTool(tool, input, own, call);
    return guardCall(gate, { name, isAnswer, ...schemaOf(tool), input, config, run }, options);
  };
  return withInvoke(tool, invoke, { [PASSES_THROUGH]: [...gates, gate] });
}

/** The tool gets the arguments as they came, since it applies its schema's transforms itself. */
async function runTool<Context>(
  tool: Runnable,
  input: unknown,
  config: RunnableConfig,
  call: ToolInvocation<Context>,
): Promise<unknown> {
  const { signal, idempotencyKey } = call;
  const configurable = { ...config.configurable, idempotencyKey, [INVOCATION]: call };
  const target = signal && idempotencyKey !== undefined ? withLateResult(tool, signal) : tool;
  try {
    return await target.invoke(input, { ...config, configurable, signal });
  } catch (error) {
    // On an abort LangChain may reject while the function runs on. That is not the tool's outcome,
    // and must not reach `isHarmless`. The gate has stopped waiting by now.
    if (signal?.aborted) return new Promise(() => {});
    throw error;
  }
}
