import { readProperty } from '@agentrig/internal/read-property';
import { runTool } from './run-tool.js';
import type { AnyTool } from './tool.js';
import { ToolRegistry } from './tool-registry.js';
import type { ToolSource } from './tool-source.js';

export type ToolsOrSource<Context> = readonly AnyTool<Context>[] | ToolSource<Context>;

/** A listed tool is run directly, since a registry would not hand on a gate's `idempotencyKey`. */
export function sourceOf<Context>(given: ToolsOrSource<Context>): ToolSource<Context> {
  if (isSource(given)) return given;
  const registry: ToolSource<Context> = new ToolRegistry(given);
  return {
    tools: registry.tools,
    specs: (provider) => registry.specs(provider),
    execute(toolCall, options) {
      const { name: toolName, id: callId } = toolCall;
      const tool = registry.tools?.find(({ name }) => name === toolName);
      return tool
        ? runTool(tool, toolCall, { ...options, toolName, callId })
        : registry.execute(toolCall, options);
    },
  };
}

function isSource<Context>(given: ToolsOrSource<Context>): given is ToolSource<Context> {
  return typeof readProperty(given, 'specs') === 'function';
}
