import { defineTool, ToolRegistry } from '@agentrig/tools';
import { expectEqual, idSchema } from './expect.mjs';

export async function smoke() {
  const echo = defineTool({
    name: 'echo',
    schema: idSchema,
    timeoutMs: 60_000,
    execute: (args) => args,
  });
  expectEqual(await new ToolRegistry([echo]).dispatch('echo', "{id: 'A1'}"), '{"id":"A1"}');
}
