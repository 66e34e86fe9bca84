import { type GateStore, memoryGateStore } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, beforeAll, describe } from 'vitest';
import { customStore } from './custom-store.test-support.js';

/** Runs a suite against the memory store and a custom one, and against real Redis through each client. */
export function describeEachStore(suite: (createStore: () => GateStore) => void): void {
  const options = () => ({ prefix: `test-${crypto.randomUUID()}`, timeoutMs: 30_000 });
  describe('memory', () => suite(memoryGateStore));
  describe('custom', () => suite(customStore));

  describe.skipIf(!redisUrl)('redis', () => {
    const client = createClient({ url: redisUrl });
    beforeAll(async () => void (await client.connect()));
    afterAll(() => client.close());
    suite(() => redisGateStore(client, options()));
  });

  describe.skipIf(!redisUrl)('ioredis', () => {
    const client = new Redis(redisUrl ?? '', { lazyConnect: true, keyPrefix: 'app:' });
    afterAll(() => client.disconnect());
    suite(() => redisGateStore(client, options()));
  });
}
