import { toolSpec } from '@agentrig/providers';
import { toJsonSchema } from '@agentrig/schema';
import { checkTool, usingSchema } from './compile-tool.js';
import type { Tool, ToolSchema } from './tool.js';

/**
 * Defines a tool, whose argument types come from its schema. An invalid name or schema throws here
 * instead of in the middle of a run.
 *
 * @example
 * const weather = defineTool({
 *   name: 'get_weather',
 *   description: 'The weather in a city, now.',
 *   schema: z.object({ city: z.string().describe('In English, such as Oslo') }),
 *   execute: ({ city }, { signal }) => forecasts.current(city, { signal }),
 *   timeoutMs: 5_000,
 * });
 */
export function defineTool<const S extends ToolSchema, Data, Context = unknown>(
  tool: Tool<S, Data, Context>,
): Tool<S, Data, Context> {
  checkTool(tool);
  // The most lenient dialect: what fails here fails for every provider.
  toolSpec('openai', { name: tool.name, schema: usingSchema(tool, toJsonSchema) });
  return tool;
}
