// How metered calls wait for each other's holds, in each kind of store.
import { randomUUID } from 'node:crypto';
import { Budget, type BudgetStore, type CostTracker } from '@agentrig/cost';
import { costLayer } from '@agentrig/cost/internal';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { postgresBudgetStore, sqliteBudgetStore } from '@agentrig/cost/sql';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { callOf, costing, type Shown } from '../metering/calls.test-support.js';
import { cents, testTracker } from './calls.test-support.js';
import { CustomStore } from './custom-store.test-support.js';

const databases = openTestDatabases();
const redis = redisUrl ? new Redis(redisUrl) : undefined;
afterAll(() => Promise.all([databases.close(), redis?.quit()]));

const options = { timeoutMs: 50_000 };
const sqlOptions = () => ({ ...options, prefix: databases.newPrefix() });
const sharedStores = [
  ['a custom store', new CustomStore()],
  ...(redis ? [['Redis', redisBudgetStore(redis, options)]] : []),
  ...databases.sqlite.slice(0, 1).map(([, path]) => ['SQLite', sqliteBudgetStore(path, options)]),
  ...databases.postgres
    .slice(0, 1)
    .map(([, pool]) => ['PostgreSQL', postgresBudgetStore(pool, sqlOptions())]),
] as [string, BudgetStore][];

/** The same data behind another object, which shares no line and no notice with this one. */
function inAnotherProcess(store: BudgetStore): BudgetStore {
  return {
    ...options,
    reserve: (charge) => store.reserve(charge),
    settle: (charge) => store.settle(charge),
    status: (budget) => store.status(budget),
  };
}

/** A metered call that reserves `heldCents`. */
function ask(
  tracker: CostTracker,
  heldCents: number,
  send: () => Shown | Promise<Shown> = () => costing(1),
  fields = {},
): Promise<Shown> {
  const call = callOf({ maxOutputTokens: heldCents, ...fields });
  return costLayer(tracker).call(call, async () => send());
}

/** A call that stays open until it is ended. */
function openCall(tracker: CostTracker, heldCents: number) {
  let answer = (_: Shown): void => {};
  const send = vi.fn(() => new Promise<Shown>((resolve) => (answer = resolve)));
  const done = ask(tracker, heldCents, send);
  function end(): Promise<Shown> {
    answer(costing(1));
    return done;
  }
  return { send, end };
}

/** Adds `name` to `order` when the call is sent. */
function noting<Name>(order: Name[], name: Name): () => Shown {
  return () => {
    order.push(name);
    return costing(1);
  };
}

describe.each([['memory', undefined], ...sharedStores])('in %s', (_name, store) => {
  const budgetOf = (limitUsd: number) => new Budget({ limitUsd, key: randomUUID(), store });

  it('refuses none of many parallel calls that the budget can pay for', async () => {
    const budget = budgetOf(1);
    const { tracker } = testTracker({ budgets: [budget] });
    let [open, mostOpen] = [0, 0];
    async function send(): Promise<Shown> {
      mostOpen = Math.max(mostOpen, ++open);
      await new Promise(setImmediate);
      open--;
      return costing(1);
    }
    await Promise.all(Array.from({ length: 40 }, () => ask(tracker.child(), 25, send)));
    await tracker.flush();

    expect(mostOpen).toBeLessThanOrEqual(4);
    expect(await budget.status()).toEqual({ spentUsd: 0.4, heldUsd: 0, remainingUsd: 0.6 });
  });

  it('lets no smaller call pass a waiting one', async () => {
    const { tracker, eventsOf } = testTracker({ budgets: [budgetOf(1)] });
    const hold = await tracker.reserve('m', cents(60));
    const order: number[] = [];
    const calls = [70, 5, 80, 10].map((size) => ask(tracker, size, noting(order, size)));
    await expect.poll(() => eventsOf('cost.waiting')).toHaveLength(4);
    hold.release();
    await Promise.all(calls);

    expect(order).toEqual([70, 5, 80, 10]);
  });

  it('refuses a waiting call once spending leaves it no room, and goes on to the next', async () => {
    const budget = budgetOf(1);
    const { tracker, eventsOf } = testTracker({ budgets: [budget] });
    const hold = await tracker.reserve('m', cents(60));
    const calls = Promise.allSettled([ask(tracker, 70), ask(tracker, 45)]);
    await expect.poll(() => eventsOf('cost.waiting')).toHaveLength(2);
    hold.settle(cents(50));

    expect(await calls).toMatchObject([
      { reason: { budgetKey: budget.key, limitUsd: 1, spentUsd: 0.5, heldUsd: 0, neededUsd: 0.7 } },
      { status: 'fulfilled' },
    ]);
    expect(eventsOf('cost.refused')).toHaveLength(1);
  });

  it('stops waiting at an abort, and leaves nothing behind', async () => {
    const budget = budgetOf(1);
    const { tracker, eventsOf } = testTracker({ budgets: [budget] });
    await tracker.reserve('m', cents(60));
    const controller = new AbortController();
    const aborted = ask(tracker, 70, undefined, { signal: controller.signal });
    const next = ask(tracker, 10);
    await expect.poll(() => eventsOf('cost.waiting')).toHaveLength(2);
    controller.abort(new Error('stop'));

    await expect(aborted).rejects.toThrow('stop');
    await next;
    await tracker.flush();
    expect(await budget.status()).toMatchObject({ spentUsd: 0.01, heldUsd: 0.6 });
  });

  it('finishes calls that need the same budgets in opposite orders', async () => {
    const [a, b, c] = [budgetOf(1), budgetOf(1), new Budget({ limitUsd: 1 })];
    const trackers = [[a, b], [b, a], [c, a], [b, c], [a]].map(
      (budgets) => testTracker({ budgets }).tracker,
    );
    const calls = [70, 30, 55].flatMap((size) => trackers.map((tracker) => ask(tracker, size)));
    expect(await Promise.all(calls)).toHaveLength(15);
  });

  it("holds up no other run while it waits for its own run's budget", async () => {
    const { tracker, eventsOf } = testTracker({ budgets: [budgetOf(1)] });
    const run = tracker.child({ budgetUsd: 0.3 });
    const hold = await run.reserve('m', cents(20));
    const waiting = ask(run, 20);
    await expect.poll(() => eventsOf('cost.waiting')).toHaveLength(1);

    await ask(tracker.child(), 50);
    expect(run.totalCostUsd).toBe(0);
    hold.release();
    await waiting;
  });
});

describe.each(sharedStores.slice(1))('between processes in %s', (_name, store) => {
  /** One process holds 60 cents of a dollar, and the call of another waits for 70. */
  async function setUp() {
    const key = randomUUID();
    const budgetIn = (where: BudgetStore) => new Budget({ limitUsd: 1, key, store: where });
    const own = inAnotherProcess(store);
    const reserve = vi.spyOn(own, 'reserve');
    const { tracker } = testTracker({ budgets: [budgetIn(own)] });
    const other = testTracker({ budgets: [budgetIn(store)] });
    const hold = await other.tracker.reserve('m', cents(60));
    const [order, controller] = [[] as string[], new AbortController()];
    const large = ask(tracker, 70, noting(order, 'large'), { signal: controller.signal });
    await expect.poll(() => reserve.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(2);
    return { budget: budgetIn(store), tracker, other, hold, order, controller, large };
  }

  it('a call keeps its place against later small ones, and holds nothing for it', async () => {
    const { budget, tracker, other, hold, order, large } = await setUp();
    const small = ask(other.tracker, 35, noting(order, 'small'));
    await expect.poll(() => other.eventsOf('cost.waiting')).toHaveLength(1);
    expect(await budget.status()).toMatchObject({ spentUsd: 0, heldUsd: 0.6 });
    (await other.tracker.reserve('m', cents(40))).release();
    hold.release();
    await Promise.all([large, small]);
    await Promise.all([tracker.flush(), other.tracker.flush()]);

    expect(order).toEqual(['large', 'small']);
    expect(await budget.status()).toMatchObject({ spentUsd: 0.02, heldUsd: 0 });
  });

  it('a call that stops waiting gives up its place', async () => {
    const { tracker, other, controller, large } = await setUp();
    controller.abort(new Error('stop'));
    await expect(large).rejects.toThrow('stop');
    await tracker.flush();
    await ask(other.tracker, 35);
    expect(other.eventsOf('cost.waiting')).toEqual([]);
  });

  it('the place of a dead process lapses, and nothing of it is spent', async () => {
    const budget = new Budget({ limitUsd: 1, key: randomUUID(), store });
    const { tracker } = testTracker({ budgets: [budget] });
    await tracker.reserve('m', cents(60));
    const turn = { arrivedAt: Date.now() - 1, keepMs: 50 };
    const budgets = [budget.account.terms];
    await store.reserve({ id: randomUUID(), picoUsd: 700_000_000_000n, budgets, turn });
    await ask(tracker, 35);
    await tracker.flush();
    expect(await budget.status()).toMatchObject({ spentUsd: 0.01, heldUsd: 0.6 });
  });
});

describe('over time', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it('is not passed to and fro for ever between two busy budgets', async () => {
    const [a, b] = [new Budget({ limitUsd: 1 }), new Budget({ limitUsd: 1 })];
    const trackerOf = (...budgets: Budget[]) => testTracker({ budgets }).tracker;
    let holder = openCall(trackerOf(a), 60);
    const both = openCall(trackerOf(a, b), 60);
    for (const budget of [b, a, b, a]) {
      const next = openCall(trackerOf(budget), 60);
      await vi.advanceTimersByTimeAsync(1);
      await holder.end();
      await vi.advanceTimersByTimeAsync(1);
      holder = next;
    }
    expect(both.send).toHaveBeenCalled();
  });

  it('finishes the calls of several processes that all wait', async () => {
    const store = new CustomStore();
    const trackers = [1, 2, 3].map(() => {
      const budget = new Budget({ limitUsd: 1, key: 'k', store: inAnotherProcess(store) });
      return testTracker({ budgets: [budget] }).tracker;
    });
    const slow = () => new Promise<Shown>((resolve) => setTimeout(resolve, 1000, costing(1)));
    const calls = [1, 2, 3].flatMap(() => trackers.map((tracker) => ask(tracker, 70, slow)));
    await vi.advanceTimersByTimeAsync(20_000);

    expect(trackers.map(({ totalCostUsd }) => totalCostUsd)).toEqual([0.03, 0.03, 0.03]);
    await Promise.all(calls);
  });

  it('gives up on a hold that is never ended', async () => {
    const { tracker } = testTracker({ budgetUsd: 1 });
    await tracker.reserve('m', cents(60));
    const calls = Promise.allSettled([ask(tracker, 70), ask(tracker, 70)]);
    await vi.advanceTimersByTimeAsync(901_000);

    expect(await calls).toMatchObject(Array(2).fill({ reason: { spentUsd: 0, heldUsd: 0.6 } }));
    expect(vi.getTimerCount()).toBe(0);
  });

  it('says once why it waits for the hold of a dead process', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const budget = new Budget({ limitUsd: 1, key: 'k', store: new CustomStore() });
    const { tracker } = testTracker({ budgets: [budget] });
    const hold = await tracker.reserve('m', cents(60));
    const call = ask(tracker, 70);
    await vi.advanceTimersByTimeAsync(29_000);
    expect(warn).not.toHaveBeenCalled();

    await vi.advanceTimersByTimeAsync(10_000);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/budget "k".*holdTtlMs/)]]);
    warn.mockRestore();
    hold.release();
    await vi.advanceTimersByTimeAsync(1000);
    await call;
  });

  it('lets a call inside another wait, ahead of the rest', async () => {
    const { tracker } = testTracker({ budgetUsd: 1 });
    const other = openCall(tracker, 60);
    const order: string[] = [];
    const inner = () => ask(tracker, 30, noting(order, 'inner'), { isNested: true });
    const calls = [ask(tracker, 30, inner), ask(tracker, 60, noting(order, 'next'))];
    await vi.advanceTimersByTimeAsync(5000);
    await Promise.all([other.end(), ...calls]);
    expect(order).toEqual(['inner', 'next']);
  });

  it('refuses only one of the inner calls that wait for each other', async () => {
    const { tracker } = testTracker({ budgetUsd: 1 });
    const inner = () => ask(tracker, 30, undefined, { isNested: true });
    const calls = Promise.allSettled([1, 2, 3].map(() => ask(tracker, 30, inner)));
    await vi.advanceTimersByTimeAsync(11_000);
    expect(await calls).toMatchObject([
      { reason: { spentUsd: 0, heldUsd: 0.9 } },
      { status: 'fulfilled' },
      { status: 'fulfilled' },
    ]);
  });

  it('waits for a queued response only while somebody asks about it', async () => {
    const [{ tracker }, store] = [testTracker(), new CustomStore()];
    const newRun = () => tracker.child({ budgets: [new Budget({ limitUsd: 1, key: 'k', store })] });
    const queued = () => ({ responseId: 'r', isQueued: true });
    await ask(newRun(), 60, queued);
    const refused = vi.fn();
    ask(newRun(), 70).catch(refused);
    for (let poll = 0; poll < 3; poll++) {
      await vi.advanceTimersByTimeAsync(50_000);
      await ask(tracker, 0, queued, { auxiliaryRequest: { name: 'GET /r', isRepeatable: true } });
    }
    expect(refused).not.toHaveBeenCalled();

    await vi.advanceTimersByTimeAsync(61_000);
    expect(refused).toHaveBeenCalledWith(expect.objectContaining({ heldUsd: 0.6 }));
  });
});

it('does not make reserve wait', async () => {
  const { tracker } = testTracker({ budgetUsd: 1 });
  await tracker.reserve('m', cents(60));
  await expect(tracker.reserve('m', cents(70))).rejects.toThrow('$0.60 is held');
});

it("says whether a budget is the root's or a child's", async () => {
  const { tracker } = testTracker({ budgets: [new Budget({ limitUsd: 1, period: 'day' })] });
  tracker.record('m', cents(10));
  await expect(ask(tracker.child({ budgetUsd: 0.2 }), 30)).rejects.toMatchObject({
    scope: 'child',
    limitUsd: 0.2,
  });
  await expect(ask(tracker.child({ budgetUsd: 2 }), 95)).rejects.toThrow(
    'The budget belongs to the rig or root tracker and allows $1.00 a day, of which $0.10 is spent and $0.00 is held',
  );
});
