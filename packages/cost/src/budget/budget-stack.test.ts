// How a tracker uses its budgets, in each kind of store.
import { randomUUID } from 'node:crypto';
import { Budget, type BudgetOptions, type BudgetStore } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { cents, testTracker } from './calls.test-support.js';
import { CustomStore } from './custom-store.test-support.js';

interface Connection {
  readonly store?: BudgetStore;
  close?(): unknown;
}

const backends: Record<string, (url: string) => Promise<Connection>> = {
  memory: async () => ({}),
  custom: async () => ({ store: new CustomStore() }),
  async redis(url) {
    const client = await createClient({ url }).connect();
    return { store: redisBudgetStore(client, { timeoutMs: 50_000 }), close: () => client.close() };
  },
  async ioredis(url) {
    const client = new Redis(url);
    return { store: redisBudgetStore(client, { timeoutMs: 50_000 }), close: () => client.quit() };
  },
};

for (const [name, connect] of Object.entries(backends)) {
  describe.skipIf(name.endsWith('redis') && !redisUrl)(name, () => {
    let connection: Connection;
    beforeAll(async () => {
      connection = await connect(redisUrl ?? '');
    });
    afterAll(() => connection.close?.());

    function budgetOf(limitUsd: number, options: Partial<BudgetOptions> = {}): Budget {
      return new Budget({ limitUsd, key: randomUUID(), store: connection.store, ...options });
    }

    it.each([undefined, 'day', 'month'] as const)(
      'holds, settles and releases (period: %s)',
      async (period) => {
        const budget = budgetOf(1, { period });
        const { tracker } = testTracker({ budgets: [budget] });
        const [first, second] = [
          await tracker.reserve('m', cents(30)),
          await tracker.reserve('m', cents(50)),
        ];
        expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0.8, remainingUsd: 0.2 });

        first.settle(cents(10));
        second.release();
        await tracker.flush();
        expect(await budget.status()).toEqual({ spentUsd: 0.1, heldUsd: 0, remainingUsd: 0.9 });
      },
    );

    it('lets 1,000 concurrent calls use all of the limit and no more', async () => {
      const budget = budgetOf(3);
      const { tracker } = testTracker({ budgets: [budget] });
      const calls = Array.from({ length: 1000 }, async () => {
        const hold = await tracker.child({ budgetUsd: 1 }).reserve('m', cents(1));
        await new Promise(setImmediate);
        hold.settle(cents(1));
      });
      const outcomes = await Promise.allSettled(calls);
      await tracker.flush();

      expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(300);
      expect(await budget.status()).toEqual({ spentUsd: 3, heldUsd: 0, remainingUsd: 0 });
    });

    it('reserves in all budgets or in none, and names the one that refused', async () => {
      const [roomy, tight] = [budgetOf(1), budgetOf(0.1)];
      const { tracker } = testTracker({ budgetUsd: 1, budgets: [roomy, tight] });

      await expect(tracker.reserve('m', cents(11))).rejects.toMatchObject({
        code: 'AGENTRIG_BUDGET_EXCEEDED',
        budgetKey: tight.key,
        remainingUsd: 0.1,
      });
      expect([tracker.remainingUsd, (await roomy.status()).remainingUsd]).toEqual([1, 1]);
    });

    it('records spending past the limit, and then admits only free calls', async () => {
      const budget = budgetOf(0.1);
      const { tracker } = testTracker({ budgets: [budget] });
      (await tracker.reserve('m', cents(10))).settle(cents(15));
      tracker.record('m', cents(5));
      await tracker.flush();

      expect(await budget.status()).toEqual({ spentUsd: 0.2, heldUsd: 0, remainingUsd: 0 });
      await expect(tracker.reserve('m', cents(1))).rejects.toThrow('$0.00 is left');
      expect((await tracker.reserve('m', cents(0))).settle(cents(0))).toBe(0);
    });

    it('counts a call that is settled after its release', async () => {
      const budget = budgetOf(1);
      const { tracker } = testTracker({ budgets: [budget] });
      const hold = await tracker.reserve('m', cents(30));
      hold.release();
      hold.settle(cents(10));
      hold.settle(cents(10));
      await tracker.flush();

      expect(await budget.status()).toEqual({ spentUsd: 0.1, heldUsd: 0, remainingUsd: 0.9 });
    });

    it('charges a budget that is listed twice once', async () => {
      const budget = budgetOf(1);
      const { tracker } = testTracker({ budgets: [budget] });
      await tracker.child({ budgets: [budget] }).reserve('m', cents(60));

      expect((await budget.status()).heldUsd).toBe(0.6);
    });

    it('warns once, for spending and not for holds', async () => {
      const budget = budgetOf(1, { warnAt: 0.5 });
      const { tracker, eventsOf } = testTracker({ budgets: [budgetOf(9), budget] });
      (await tracker.reserve('m', cents(90))).settle(cents(49));
      tracker.record('m', cents(1));
      tracker.record('m', cents(1));
      await tracker.flush();

      expect(eventsOf('cost.warning')).toEqual([
        {
          type: 'cost.warning',
          budgetKey: budget.key,
          limitUsd: 1,
          spentUsd: 0.5,
          remainingUsd: 0.5,
        },
      ]);
    });

    it('is exact to the picodollar in a budget of a million dollars', async () => {
      const prices = { dear: { input: 1e6, output: 0 }, cheap: { input: 1e-6, output: 0 } };
      const { tracker } = testTracker({ prices, budgets: [budgetOf(1e6)] });
      for (let call = 0; call < 200; call++)
        tracker.record('dear', { inputTokens: 4999, outputTokens: 0 });
      await tracker.reserve('cheap', { inputTokens: 200e12 - 1, outputTokens: 0 });

      const oneToken = { inputTokens: 1, outputTokens: 0 };
      await expect(tracker.reserve('cheap', oneToken)).resolves.toBeDefined();
      await expect(tracker.reserve('cheap', oneToken)).rejects.toThrow('is left');
    });

    it('reserves nothing for a call that is aborted', async () => {
      const budget = budgetOf(1);
      const { tracker } = testTracker({ budgets: [budget] });
      const signal = AbortSignal.abort(new Error('stop'));

      await expect(tracker.reserve('m', cents(1), { signal })).rejects.toBe(signal.reason);
      expect((await budget.status()).heldUsd).toBe(0);
    });
  });
}
