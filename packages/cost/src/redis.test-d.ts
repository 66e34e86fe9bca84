import type { BudgetStore } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import type { Cluster, Redis } from 'ioredis';
import { createClient, createCluster } from 'redis';
import { expectTypeOf, it } from 'vitest';

declare const ioredis: Redis | Cluster;

it('takes the clients of both packages without a cast', () => {
  expectTypeOf(redisBudgetStore(createClient())).toEqualTypeOf<BudgetStore>();
  expectTypeOf(redisBudgetStore(createCluster({ rootNodes: [] }))).toEqualTypeOf<BudgetStore>();
  expectTypeOf(redisBudgetStore(ioredis)).toEqualTypeOf<BudgetStore>();
  // @ts-expect-error A URL is not a client.
  redisBudgetStore('redis://127.0.0.1');
});
