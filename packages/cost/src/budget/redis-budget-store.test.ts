import { randomUUID } from 'node:crypto';
import { Budget, type BudgetCharge, type BudgetOptions } from '@agentrig/cost';
import { type RedisBudgetStoreOptions, redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { cents, testTracker } from './calls.test-support.js';
import { LUA_WINDOW } from './redis-scripts.js';

const CENT = 10_000_000_000n;
const PATIENT = { timeout: 50_000 };

describe.skipIf(!redisUrl)('on real Redis', () => {
  let client: Redis;
  beforeAll(() => {
    client = new Redis(redisUrl ?? '');
  });
  afterAll(() => client.quit());

  function setUp(terms: Partial<BudgetOptions> = {}, options: RedisBudgetStoreOptions = {}) {
    const prefix = randomUUID();
    const store = redisBudgetStore(client, { prefix, timeoutMs: PATIENT.timeout, ...options });
    const budget = new Budget({ limitUsd: 1, key: 'k', store, ...terms });
    const charge = (count: bigint): BudgetCharge => ({
      id: 'call',
      picoUsd: count * CENT,
      budgets: [budget.account.terms],
    });
    const root = `${prefix}:budget:v1:{${prefix}}`;
    return { root, store, budget, charge, ...testTracker({ budgets: [budget] }) };
  }

  it('counts a script that runs twice once', async () => {
    const { store, budget, charge } = setUp();
    expect([await store.reserve(charge(90n)), await store.reserve(charge(90n))]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await budget.status()).heldUsd).toBe(0.9);

    const warnings = await store.settle(charge(85n));
    expect(warnings).toHaveLength(1);
    expect(await store.settle(charge(85n))).toEqual(warnings);
    expect(await budget.status()).toEqual({ spentUsd: 0.85, heldUsd: 0, remainingUsd: 0.15 });
  });

  it('ignores a reservation that arrives after its undoing', async () => {
    const { store, budget, charge } = setUp();
    await store.settle(charge(0n));
    await store.reserve(charge(90n));

    expect((await budget.status()).remainingUsd).toBe(1);
  });

  it('counts an expired hold as spent, until a late settlement corrects it', async () => {
    const { budget, tracker } = setUp({}, { holdTtlMs: 0.5 });
    const hold = await tracker.reserve('m', cents(60));
    await expect
      .poll(() => budget.status(), PATIENT)
      .toEqual({ spentUsd: 0.6, heldUsd: 0, remainingUsd: 0.4 });

    hold.settle(cents(10));
    await tracker.flush();
    expect(await budget.status()).toEqual({ spentUsd: 0.1, heldUsd: 0, remainingUsd: 0.9 });
  });

  it.each(['day', 'month'] as const)(
    'starts a new %s, which an old hold does not disturb',
    async (period) => {
      const { root, budget, tracker } = setUp({ period });
      const old = await tracker.reserve('m', cents(100));
      await client.hincrby(`${root}:totals:${period}:k`, 'window', -1);

      await tracker.reserve('m', cents(70));
      old.settle(cents(50));
      await tracker.flush();
      expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0.7, remainingUsd: 0.3 });
    },
  );

  it("goes by Redis's clock", async ({ onTestFinished }) => {
    const { budget, tracker } = setUp({ period: 'month' });
    await tracker.reserve('m', cents(100));
    vi.setSystemTime(new Date('2099-01-01'));
    onTestFinished(() => void vi.useRealTimers());

    expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 1, remainingUsd: 0 });
  });

  it('numbers months as the calendar does, to the millisecond', async () => {
    const months = Array.from({ length: 1300 }, (_, month) => 2020 * 12 + month);
    const starts = months.map((month) => Date.UTC(Math.floor(month / 12), month % 12));
    const script = `${LUA_WINDOW}
      for index, ms in ipairs(ARGV) do ARGV[index] = windowOf('month', tonumber(ms)) end
      return ARGV`;

    expect(await client.eval(script, 0, ...starts)).toEqual(months);
    expect(await client.eval(script, 0, ...starts.map((ms) => ms - 1))).toEqual(
      months.map((month) => month - 1),
    );
  });

  it('versions every key, puts all in one slot, and lets those of a period expire', async () => {
    const { root, tracker } = setUp({ period: 'day', key: '{a}:b *' });
    await tracker.reserve('m', cents(1));
    tracker.record('m', cents(1));
    await tracker.flush();

    const keys = await client.keys(`${root.split(':')[0]}*`);
    expect(keys).toHaveLength(4);
    for (const key of keys) {
      expect(key.startsWith(`${root}:`)).toBe(true);
      expect(await client.pttl(key)).toBeGreaterThan(0);
    }
  });

  it('never lets a budget without a period expire', async () => {
    const { root, tracker } = setUp();
    await tracker.reserve('m', cents(1));

    expect(await client.pttl(`${root}:totals:ever:k`)).toBe(-1);
  });

  it('shares a budget by key and period, and applies the lower of two limits', async () => {
    const { store, budget, tracker } = setUp();
    const monthly = new Budget({ limitUsd: 1, key: 'k', period: 'month', store });
    const run = tracker.child({ budgets: [new Budget({ limitUsd: 0.5, key: 'k', store })] });
    await run.reserve('m', cents(30));

    await expect(run.reserve('m', cents(30))).rejects.toMatchObject({ remainingUsd: 0.2 });
    expect([(await budget.status()).heldUsd, (await monthly.status()).heldUsd]).toEqual([0.3, 0]);
  });

  it('charges a budget once when two store objects name it', async () => {
    const { root, budget, tracker } = setUp();
    const store = redisBudgetStore(client, {
      prefix: root.split(':')[0],
      timeoutMs: PATIENT.timeout,
    });
    const run = tracker.child({ budgets: [new Budget({ limitUsd: 1, key: 'k', store })] });
    (await run.reserve('m', cents(60))).settle(cents(40));
    await run.flush();

    expect(await budget.status()).toEqual({ spentUsd: 0.4, heldUsd: 0, remainingUsd: 0.6 });
  });

  it('undoes the hold in one store when another refuses', async () => {
    const [roomy, tight] = [setUp(), setUp({ limitUsd: 0 })];
    const { tracker } = testTracker({ budgets: [roomy.budget, tight.budget] });

    await expect(tracker.reserve('m', cents(1))).rejects.toThrow('is left');
    await tracker.flush();
    expect((await roomy.budget.status()).remainingUsd).toBe(1);
  });

  it('undoes a reservation that is aborted on its way', async () => {
    const { budget, tracker } = setUp();
    const controller = new AbortController();
    const reserving = tracker.reserve('m', cents(60), { signal: controller.signal });
    controller.abort(new Error('stop'));

    await expect(reserving).rejects.toBe(controller.signal.reason);
    await tracker.flush();
    expect((await budget.status()).remainingUsd).toBe(1);
  });
});

it.each<[unknown, unknown, string]>([
  [undefined, {}, 'client must be'],
  [{ eval() {} }, { prefix: '{a}' }, 'prefix must be'],
  [{ eval() {} }, { holdTtlMs: 0 }, 'holdTtlMs must be'],
  [{ eval() {} }, { ttl: 1 }, 'no option "ttl"'],
])('refuses the client %j with the options %j', (client, options, message) => {
  expect(() => redisBudgetStore(client as never, options as never)).toThrow(message);
});
