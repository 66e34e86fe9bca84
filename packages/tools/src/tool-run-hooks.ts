import type { ToolInvocation } from './call-options.js';
import type { ToolResult } from './tool-result.js';

/** Receives the promise of a tool that timed out or was aborted, which may yet settle. */
export type OnAbandoned = (work: Promise<unknown>) => void;

/** How a gate takes part in `runTool`. Exactly one of `onResult` and `onThrow` ends each run. */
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
