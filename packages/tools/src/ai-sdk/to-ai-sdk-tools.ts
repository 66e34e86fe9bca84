import { checkCaller } from '@agentrig/internal/ai-sdk/caller-of';
import { readProperty } from '@agentrig/internal/read-property';
import type { Tool } from 'ai';
import type { CallOptions } from '../call-options.js';
import { runTool } from '../run-tool.js';
import type { AnyTool } from '../tool.js';
import { ToolRegistry } from '../tool-registry.js';
import type { ToolSource } from '../tool-source.js';
import { pipelineTool } from './pipeline-tool.js';

/**
 * Your tools as the AI SDK's, from a list, a `ToolRegistry` or a gate. Arguments are checked by the
 * tool's own schema. A failure is a `tool-error` that holds a `ToolCallError`, and the model is told.
 *
 * @example
 * await generateText({ model, tools: toAiSdkTools([weather, refund]), prompt });
 */
export function toAiSdkTools<Context = unknown>(
  tools: readonly AnyTool<Context>[] | ToolSource<Context>,
  options?: CallOptions<NoInfer<Context>>,
): Record<string, Tool<unknown, unknown>>;
export function toAiSdkTools(
  tools: readonly AnyTool[] | ToolSource<unknown>,
  options: CallOptions = {},
): Record<string, Tool<unknown, unknown>> {
  checkCaller('toAiSdkTools', options);
  const source = isSource(tools) ? tools : sourceOf(tools);
  const specs = source.specs('openai').map((spec) => spec.function);
  return Object.fromEntries(specs.map((spec) => [spec.name, pipelineTool(source, spec, options)]));
}

function isSource(tools: readonly AnyTool[] | ToolSource<unknown>): tools is ToolSource<unknown> {
  return typeof readProperty(tools, 'specs') === 'function';
}

/** Runs each tool directly, since a registry would not hand on a gate's `idempotencyKey`. */
function sourceOf(list: readonly AnyTool[]): ToolSource<unknown> {
  const registry = new ToolRegistry(list);
  const { tools } = registry;
  return {
    tools,
    specs: (provider) => registry.specs(provider),
    execute(toolCall, options) {
      const tool = tools.find(({ name }) => name === toolCall.name);
      if (!tool) return registry.execute(toolCall, options);
      return runTool(tool, toolCall, { ...options, toolName: tool.name, callId: toolCall.id });
    },
  };
}
