import { randomUUID } from 'node:crypto';
import { Budget, BudgetStoreError, CostTracker } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startProxy } from './proxy.test-support.js';

const PATIENT = { timeout: 50_000 };
const cents = (count: number) => ({ inputTokens: count, outputTokens: 0 });

const clients = {
  async redis(url: string) {
    const client = createClient({ url, socket: { reconnectStrategy: 20 } }).on('error', () => {});
    onTestFinished(() => client.destroy());
    return client.connect();
  },
  async ioredis(url: string) {
    const options = { retryStrategy: () => 20, maxRetriesPerRequest: null };
    const client = new Redis(url, options).on('error', () => {});
    onTestFinished(() => client.disconnect());
    await client.ping();
    return client;
  },
};

describe.skipIf(!redisUrl).each(['redis', 'ioredis'] as const)('%s', (name) => {
  async function setUp() {
    const proxy = await startProxy(redisUrl ?? '');
    const terms = { limitUsd: 1, key: randomUUID() };
    const through = async (url: string, timeoutMs: number): Promise<Budget> =>
      new Budget({ ...terms, store: redisBudgetStore(await clients[name](url), { timeoutMs }) });
    const tracker = new CostTracker({
      prices: { m: { input: 10_000, output: 0 } },
      budgetUsd: 1,
      budgets: [await through(proxy.url, 500)],
    });
    const recover = (): Promise<void> => {
      proxy.set('up');
      return vi.waitFor(() => tracker.flush(), PATIENT);
    };
    return { proxy, tracker, recover, truth: await through(redisUrl ?? '', PATIENT.timeout) };
  }

  it('refuses calls while Redis is away, and loses no spending', async () => {
    const { proxy, tracker, recover, truth } = await setUp();
    proxy.set('down');

    await expect(tracker.reserve('m', cents(60))).rejects.toThrow(BudgetStoreError);
    expect(tracker.remainingUsd).toBe(1);
    tracker.record('m', cents(7));
    await expect(tracker.flush()).rejects.toThrow(BudgetStoreError);

    await recover();
    expect(await truth.status()).toEqual({ spentUsd: 0.07, heldUsd: 0, remainingUsd: 0.93 });
  });

  it('counts once what Redis ran but could not confirm', async () => {
    const { proxy, tracker, recover, truth } = await setUp();
    proxy.set('loses-replies');
    tracker.record('m', cents(7));
    await expect(tracker.reserve('m', cents(60))).rejects.toThrow(BudgetStoreError);
    await expect.poll(async () => (await truth.status()).spentUsd, PATIENT).toBe(0.07);
    proxy.set('down');

    await recover();
    expect(await truth.status()).toEqual({ spentUsd: 0.07, heldUsd: 0, remainingUsd: 0.93 });
  });
});
