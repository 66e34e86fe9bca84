import type { CallOptions, RawToolCall, ToolResult } from '@agentrig/tools';
import type { GuardedTool } from './tool-policies.js';

/** What the bindings need of an `AgenticGate`, of this or any other installed version. */
export interface ToolGuard<Context> {
  /** The most characters of a result that the model is shown. */
  readonly maxResultChars?: number | undefined;
  /** Runs one call of a tool under the gate's policies. The tool need not be registered. */
  guard(
    tool: GuardedTool<unknown, Context>,
    toolCall: RawToolCall,
    options: CallOptions<Context> & {
      /** The caller's `context`, to pass on to the tool. */
      readonly context: Context;
    },
  ): Promise<ToolResult>;
}
