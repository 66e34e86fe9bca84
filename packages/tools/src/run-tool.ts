import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { ToolInvocation } from './call-options.js';
import { executeTool, type OnAbandoned } from './execute-tool.js';
import { type RawToolCall, readArguments } from './read-arguments.js';
import type { AnyTool, ToolSchema } from './tool.js';
import type { ToolResult } from './tool-result.js';

type Runnable<Context> = Omit<AnyTool<Context>, 'schema'> & {
  readonly schema?: ToolSchema | undefined;
  /** Refuses `null` for an optional parameter, for a tool that will check the raw arguments again. */
  readonly refusesSkips?: boolean | undefined;
};

/**
 * How version 0.1.0 of the gate takes part in `runTool`. Later versions call `readArguments` and
 * `executeTool` themselves. Exactly one of `onResult` and `onThrow` ends each run.
 */
export interface ToolRunHooks<Context = unknown> {
  /**
   * Stands between the checked arguments and the tool. It returns nothing to let the tool run, or
   * takes over: it then gives the result, and may call `execute` for it.
   */
  beforeExecute(
    args: unknown,
    execute: (call: ToolInvocation<Context>, onAbandoned?: OnAbandoned) => Promise<ToolResult>,
  ): Promise<ToolResult> | undefined;
  /** Gives the result that the run resolves to. */
  onResult(result: ToolResult): ToolResult | Promise<ToolResult>;
  /** Receives an abort or a framework's control flow, and must throw it on. */
  onThrow(thrown: unknown): Promise<never>;
}

/**
 * Reads a call's arguments and runs the tool on them. Rejects only for the caller's abort and for
 * a framework's control flow.
 *
 * @example
 * await runTool(weather, { arguments: '{"city":"Oslo"}' }, { toolName: weather.name, context });
 */
export function runTool<Context>(
  tool: Runnable<Context>,
  toolCall: RawToolCall,
  call: ToolInvocation<Context>,
  hooks?: ToolRunHooks<Context>,
): Promise<ToolResult> {
  async function run(): Promise<ToolResult> {
    const reading = readArguments(tool, toolCall, call.signal);
    // With a synchronous schema, callers can rely on the tool having started when this returns.
    const parsed = isPromiseLike(reading) ? await reading : reading;
    if (!parsed.success) return parsed;
    const execute = (final: ToolInvocation<Context>, onAbandoned?: OnAbandoned) =>
      executeTool(tool, parsed.value, final, onAbandoned);
    return hooks?.beforeExecute(parsed.value, execute) ?? execute(call);
  }

  if (!hooks) return run();
  return run().then(
    (result) => hooks.onResult(result),
    (thrown) => hooks.onThrow(thrown),
  );
}
