import {
  type CallerOptions,
  checkCallerOptions,
} from '@agentrig/internal/langchain/tools/caller-of';
import { readProperty } from '@agentrig/internal/read-property';
import type { StructuredTool } from '@langchain/core/tools';
import type { AnyTool } from '../tool.js';
import { ToolRegistry } from '../tool-registry.js';
import { PipelineTool, type ToolSource } from './pipeline-tool.js';

/**
 * Your tools as LangChain's, from a list, a `ToolRegistry` or a gate. Arguments are checked by the
 * tool's own schema, and each failure reaches the model as `{"error": …}`.
 *
 * @example
 * createAgent({ model, tools: toLangChainTools([weather, refund]) });
 */
export function toLangChainTools<Context = unknown>(
  tools: readonly AnyTool<Context>[] | ToolSource<Context>,
  options: CallerOptions<Context> = {},
): StructuredTool[] {
  checkCallerOptions('toLangChainTools', options);
  const source: ToolSource<Context> = isSource(tools) ? tools : new ToolRegistry(tools);
  return source.specs('openai').map((spec) => new PipelineTool(source, spec.function, options));
}

function isSource<Context>(
  tools: readonly AnyTool<Context>[] | ToolSource<Context>,
): tools is ToolSource<Context> {
  return typeof readProperty(tools, 'specs') === 'function';
}
