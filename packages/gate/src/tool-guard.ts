import type { CallOptions, RawToolCall, ToolResult } from '@agentrig/tools';
import type { GuardedTool } from './tool-policies.js';

/** What the bindings need of an `AgenticGate`, of this or any other installed version. */
export interface ToolGuard<Context> {
  readonly maxResultChars?: number | undefined;
  guard(
    tool: GuardedTool<unknown, Context>,
    toolCall: RawToolCall,
    options: CallOptions<Context> & { readonly context: Context },
  ): Promise<ToolResult>;
}
