import { readProperty } from '@agentrig/internal/unknown-values';
import type { AnyTool } from './tool.js';
import { ToolRegistry } from './tool-registry.js';
import type { ToolSource } from './tool-source.js';

export type ToolsOrSource<Context> = readonly AnyTool<Context>[] | ToolSource<Context>;

export function sourceOf<Context>(given: ToolsOrSource<Context>): ToolSource<Context> {
  return isSource(given) ? given : new ToolRegistry(given);
}

function isSource<Context>(given: ToolsOrSource<Context>): given is ToolSource<Context> {
  return typeof readProperty(given, 'specs') === 'function';
}
