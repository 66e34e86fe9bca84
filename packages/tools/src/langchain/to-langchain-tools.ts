import {
  type CallerOptions,
  checkCallerOptions,
} from '@agentrig/internal/langchain/tools/caller-of';
import type { StructuredTool } from '@langchain/core/tools';
import { sourceOf, type ToolsOrSource } from '../source-of.js';
import { PipelineTool } from './pipeline-tool.js';

/**
 * Your tools as LangChain's, from a list, a `ToolRegistry` or a gate. Arguments are checked by the
 * tool's own schema, and each failure reaches the model as `{"error": …}`.
 *
 * @example
 * createAgent({ model, tools: toLangChainTools([weather, refund]) });
 */
export function toLangChainTools<Context = unknown>(
  tools: ToolsOrSource<Context>,
  options: CallerOptions<NoInfer<Context>> = {},
): StructuredTool[] {
  checkCallerOptions('toLangChainTools', options);
  const source = sourceOf(tools);
  return source.specs('openai').map((spec) => new PipelineTool(source, spec.function, options));
}
