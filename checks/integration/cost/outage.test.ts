import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { Budget, BudgetStoreError, CostTracker } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

type Link = 'up' | 'down' | 'loses-replies';

const PATIENT = { timeout: 50_000 };
const cents = (count: number) => ({ inputTokens: count, outputTokens: 0 });

/** A way to the test's Redis that can be cut, while Redis itself keeps running. */
async function startProxy(): Promise<{ url: string; set(link: Link): void }> {
  const target = new URL(redisUrl ?? '');
  const sockets = new Set<Socket>();
  let state: Link = 'up';
  const server = createServer((near) => {
    if (state === 'down') return void near.destroy();
    const far = connect(Number(target.port), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).on('data', (reply) => state === 'up' && near.write(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const set = (link: Link): void => {
    state = link;
    if (link === 'down') for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    set('down');
    server.close();
  });
  const url = Object.assign(new URL(target), { port: (server.address() as AddressInfo).port });
  return { url: url.href, set };
}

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
    const proxy = await startProxy();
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
