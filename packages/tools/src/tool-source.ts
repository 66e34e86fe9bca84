import type { ToolSpecs } from '@agentrig/providers';
import type { CallOptions } from './call-options.js';
import type { RawToolCall } from './read-arguments.js';
import type { AnyTool } from './tool.js';
import type { ToolResult } from './tool-result.js';

/** A `ToolRegistry` or a gate, of this or any other installed version. */
export interface ToolSource<Context> {
  readonly tools?: readonly AnyTool<Context>[];
  readonly maxResultChars?: number | undefined;
  specs(provider: 'openai'): ToolSpecs<'openai'>;
  execute(
    toolCall: RawToolCall & { readonly name: string },
    options: CallOptions<Context> & { readonly context: Context },
  ): Promise<ToolResult>;
}
