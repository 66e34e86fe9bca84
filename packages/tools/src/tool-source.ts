import type { ToolSpecs } from '@agentrig/providers';
import type { CallOptions } from './call-options.js';
import type { RawToolCall } from './read-arguments.js';
import type { AnyTool } from './tool.js';
import type { ToolResult } from './tool-result.js';

/** A `ToolRegistry` or a gate, of this or any other installed version. */
export interface ToolSource<Context> {
  /** A registry's tools. A gate does not list its own. */
  readonly tools?: readonly AnyTool<Context>[];
  /** The most characters of a result that the model is shown. */
  readonly maxResultChars?: number | undefined;
  /** Describes each tool in OpenAI's format, from which a binding builds its own. */
  specs(provider: 'openai'): ToolSpecs<'openai'>;
  /** Runs one call of a registered tool. */
  execute(
    toolCall: RawToolCall & {
      /** The name under which the tool is registered. */
      readonly name: string;
    },
    options: CallOptions<Context> & {
      /** The caller's `context`, to pass on to the tool. */
      readonly context: Context;
    },
  ): Promise<ToolResult>;
}
