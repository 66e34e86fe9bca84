import { invalidArgument } from '@agentrig/internal/arguments';
import { checkTool } from './compile-tool.js';
import type { AnyTool } from './tool.js';

/** Files a tool under its name. Throws if it is unusable or the name is taken. */
export function addTool<Context>(
  tools: Map<string, AnyTool<Context>>,
  tool: AnyTool<Context>,
): void {
  checkTool(tool);
  if (tools.has(tool.name)) {
    throw invalidArgument(`A tool named '${tool.name}' is already registered. Rename one.`);
  }
  tools.set(tool.name, tool);
}
