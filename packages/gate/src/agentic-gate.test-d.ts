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

test('the arguments of a policy by name are unknown, or as annotated', () => {
  interface Refund {
    orderId: string;
    amount: number;
  }
  const declaredApart = { refund: { once: (args: { orderId: string }) => args.orderId } };
  new AgenticGate({ tools: declaredApart });
  new AgenticGate<{ user: string }>({
    tools: {
      inferred: {
        validate: (args) => expectTypeOf(args).toEqualTypeOf<Record<string, unknown>>(),
        approve: async ({ amount }, { context }) => amount === 1 && context.user === 'ada',
        once: ({ orderId }) => orderId,
      },
      annotated: {
        validate: (args: z.infer<typeof schema>) => args.orderId.length > 0,
        approve: (args: Refund, { context }) => args.amount < 100 || context.user === 'ada',
        once: (args: Refund) => args.orderId,
      },
      // @ts-expect-error That is no decision.
      undecided: { approve: (args: Refund) => args.amount },
      // @ts-expect-error There is no such policy.
      misspelt: { onec: () => 'A1' },
    },
  });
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
