import { asCaller, checkCaller } from '@agentrig/internal/ai-sdk/as-caller';
import { executeAround } from '@agentrig/internal/ai-sdk/execute-around';
import { INVOCATION, MADE_FROM, PASSES_THROUGH } from '@agentrig/internal/ai-sdk/tool-marks';
import { wrapTools } from '@agentrig/internal/ai-sdk/wrap-tools';
import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  type CallOptions,
  type CallOptionsParameter,
  ToolCallError,
  type ToolInvocation,
} from '@agentrig/tools';
import type { Tool, ToolSet } from 'ai';
import type { ToolGuard } from '../tool-guard.js';
import { checkingSchema, inputCheckOf } from './input-checks.js';
import { modelOutput } from './model-output.js';

/**
 * The same tools with the same types, under the gate's policies for their names. A refusal or a
 * failure is a `tool-error` that holds a `ToolCallError`: the model is told, and the run goes on.
 *
 * @example
 * const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
 * await generateText({ model, tools: gateTools(gate, { refund }, { scope: 'ticket-42' }), prompt });
 */
export function gateTools<Tools extends ToolSet, Context>(
  gate: ToolGuard<Context>,
  tools: Tools,
  ...options: CallOptionsParameter<NoInfer<Context>>
): Tools;
export function gateTools(
  gate: ToolGuard<unknown>,
  tools: ToolSet,
  options: CallOptions = {},
): ToolSet {
  if (typeof readProperty(gate, 'guard') !== 'function')
    throw mustBe('gate', 'an AgenticGate', gate);
  checkCaller('gateTools', options);
  return wrapTools(tools, (tool, name) => {
    if (!tool.execute) return { inputSchema: checkingSchema(tool, name) ?? tool.inputSchema };
    const gates: readonly object[] = Reflect.get(tool, PASSES_THROUGH) ?? [];
    if (!gates.includes(gate)) {
      return { ...guarded(gate, tool, name, options), [PASSES_THROUGH]: [...gates, gate] };
    }
    if (Object.keys(options).length === 0) return {};
    throw invalidArgument(
      `Tool '${name}' already goes through this gate, so these options would not apply. Pass the tool as it was before.`,
    );
  });
}

function guarded(
  gate: ToolGuard<unknown>,
  tool: Tool,
  name: string,
  options: CallOptions,
): Pick<Tool, 'execute' | 'toModelOutput'> {
  // Providers reuse call ids, but a call's input is an object of its own.
  const repeats = new WeakSet<object>();
  const execute = executeAround(tool, async (input, given, run) => {
    function runAllowed(args: unknown, call: ToolInvocation): Promise<unknown> {
      const passed = { ...given, abortSignal: call.signal, [INVOCATION]: call };
      // One of our own tools applies its schema's transforms itself.
      return run(MADE_FROM in tool ? input : args, passed);
    }
    const inputCheck = await inputCheckOf(tool);
    const result = await asCaller(options, given, (caller) =>
      gate.guard(
        { name, ...inputCheck, execute: runAllowed },
        { id: given.toolCallId, arguments: input },
        { context: undefined, ...caller },
      ),
    );
    if (!result.success) throw new ToolCallError(name, result);
    if (result.repeated) repeats.add(Object(input));
    return result.data;
  });
  const wasRepeated = (input: unknown): boolean => repeats.has(Object(input));
  return { execute, toModelOutput: modelOutput(tool, wasRepeated, gate.maxResultChars) };
}
