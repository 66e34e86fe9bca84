import { ToolRegistry } from '@agentrig/tools';
import { mcpTools } from '@agentrig/tools/mcp';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { expectTypeOf, test } from 'vitest';

declare const client: Client;

test("the SDK's client needs no cast", async () => {
  expectTypeOf(new ToolRegistry(await mcpTools(client))).toEqualTypeOf<ToolRegistry>();
});
