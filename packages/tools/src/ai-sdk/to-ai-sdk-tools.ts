import { checkCaller } from '@agentrig/internal/ai-sdk/as-caller';
import type { Tool } from 'ai';
import type { CallOptions } from '../call-options.js';
import { sourceOf, type ToolsOrSource } from '../source-of.js';
import { pipelineTool } from './pipeline-tool.js';

/**
 * Your tools as the AI SDK's, from a list, a `ToolRegistry` or a gate. Arguments are checked by the
 * tool's own schema. A failure is a `tool-error` that holds a `ToolCallError`, and the model is told.
 *
 * @example
 * await generateText({ model, tools: toAiSdkTools([weather, refund]), prompt });
 */
export function toAiSdkTools<Context = unknown>(
  tools: ToolsOrSource<Context>,
  options?: CallOptions<NoInfer<Context>>,
): Record<string, Tool<unknown, unknown>>;
export function toAiSdkTools(
  tools: ToolsOrSource<unknown>,
  options: CallOptions = {},
): Record<string, Tool<unknown, unknown>> {
  checkCaller('toAiSdkTools', options);
  const source = sourceOf(tools);
  const specs = source.specs('openai').map((spec) => spec.function);
  return Object.fromEntries(specs.map((spec) => [spec.name, pipelineTool(source, spec, options)]));
}
