import { AgenticGate, handleResponse } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { defineTool, type ToolExecutor, ToolRegistry } from '@agentrig/tools';
import { Cluster, Redis } from 'ioredis';
import { createClient, createClientPool, createCluster } from 'redis';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const schema = z.object({ orderId: z.string() });

test('every policy knows the arguments and the context', () => {
  const gate = new AgenticGate<{ user: string }>().registerTool({
    name: 'refund',
    schema,
    once: (args) => args.orderId,
    approve: (_args, { context }) => context.user === 'ada',
    execute: (args) => expectTypeOf(args).toEqualTypeOf<{ orderId: string }>(),
  });
  gate.registerTool({
    ...defineTool({ name: 'a', schema, execute() {} }),
    once: (args) => args.orderId,
  });
  handleResponse(gate, {}, { context: { user: 'ada' } });
  // @ts-expect-error The context is missing.
  handleResponse(gate, {});
  // @ts-expect-error The context is missing.
  gate.interceptAndExecute('refund', {});
});

test('policies by name, and guarded data, need no cast', async () => {
  const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
  const result = await gate.guard({ name: 'refund', execute: async () => 1 }, { arguments: {} });
  expectTypeOf(result.data).toEqualTypeOf<number | undefined>();
});

test('handleResponse takes a gate, a registry or a wrapper', () => {
  const gate = new AgenticGate();
  const wrapper: ToolExecutor = { execute: (call, options) => gate.execute(call, options) };
  for (const executor of [gate, new ToolRegistry(), wrapper]) handleResponse(executor, {});
});

test('both Redis packages and their clusters need no cast', () => {
  for (const client of [new Redis(), new Cluster([])]) redisGateStore(client);
  redisGateStore(createClient());
  redisGateStore(createClientPool());
  redisGateStore(createCluster({ rootNodes: [] }));
  // @ts-expect-error The connection was not awaited.
  redisGateStore(createClient().connect());
});
