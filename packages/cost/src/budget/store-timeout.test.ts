import { Budget, type BudgetStore, BudgetStoreError } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { cents, testTracker } from './calls.test-support.js';
import { CustomStore } from './custom-store.test-support.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const never = (): Promise<never> => new Promise(() => {});
const after = (delayMs: number) => new Promise((resolve) => setTimeout(resolve, delayMs));

/** A budget of $1 in a working store, with some of the store's members replaced. */
function setUp(replace: (working: BudgetStore) => Partial<BudgetStore>) {
  const working = new CustomStore();
  const store: BudgetStore = {
    reserve: (charge) => working.reserve(charge),
    settle: (charge) => working.settle(charge),
    status: (terms) => working.status(terms),
    ...replace(working),
  };
  const budget = new Budget({ limitUsd: 1, key: 'k', store });
  return { budget, ...testTracker({ budgets: [budget] }) };
}

/** Advances the clock, and checks that `work` fails at `delayMs` and no sooner. */
async function failureAt(delayMs: number, work: Promise<unknown>): Promise<unknown> {
  const onFailure = vi.fn();
  work.catch(onFailure);
  await vi.advanceTimersByTimeAsync(delayMs - 1);
  expect(onFailure).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(onFailure).toHaveBeenCalledExactlyOnceWith(expect.any(BudgetStoreError));
  return onFailure.mock.lastCall?.[0];
}

describe('a store that hangs', () => {
  it('refuses the call after two seconds', async () => {
    const { tracker } = setUp(() => ({ reserve: never }));

    expect(await failureAt(2000, tracker.reserve('m', cents(1)))).toMatchObject({
      message: expect.stringContaining('did not answer within 2000 ms'),
    });
  });

  it('fails a status after two seconds', async () => {
    await failureAt(2000, setUp(() => ({ status: never })).budget.status());
  });

  it('fails a flush after one resend, and gets the spending once it is back', async () => {
    let isUp = false;
    const { budget, tracker, eventsOf } = setUp((working) => ({
      settle: (charge) => (isUp ? working.settle(charge) : never()),
    }));
    tracker.record('m', cents(5));

    await failureAt(4000, tracker.flush());
    expect(eventsOf('cost.store_failed')).toMatchObject([{ unconfirmedUsd: 0.05 }]);
    await failureAt(2000, tracker.reserve('m', cents(1)));
    isUp = true;
    await tracker.flush();
    expect((await budget.status()).spentUsd).toBe(0.05);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('counts a settlement that lands late once', async () => {
    const delays = [3000];
    const { budget, tracker } = setUp((working) => ({
      settle: (charge) => after(delays.pop() ?? 0).then(() => working.settle(charge)),
    }));
    tracker.record('m', cents(5));
    await vi.advanceTimersByTimeAsync(20_000);

    expect((await budget.status()).spentUsd).toBe(0.05);
  });

  it('keeps no hold from a reservation that lands late', async () => {
    const { budget, tracker } = setUp((working) => ({
      reserve: (charge) => after(3000).then(() => working.reserve(charge)),
    }));
    await failureAt(2000, tracker.reserve('m', cents(60)));
    await vi.advanceTimersByTimeAsync(1000);

    expect((await budget.status()).remainingUsd).toBe(1);
  });

  it('keeps no such hold even if it does not remember settled charges', async () => {
    const holds = new Set<string>();
    const { tracker } = setUp(() => ({
      reserve: ({ id }) => after(3000).then(() => void holds.add(id)),
      settle({ id }) {
        holds.delete(id);
        return [];
      },
    }));
    await failureAt(2000, tracker.reserve('m', cents(60)));
    await vi.advanceTimersByTimeAsync(1000);

    expect([...holds]).toEqual([]);
  });
});

describe("a store's own timeoutMs", () => {
  it('replaces the default', async () => {
    const { tracker } = setUp(() => ({ timeoutMs: 5000, reserve: never }));
    await failureAt(5000, tracker.reserve('m', cents(1)));
  });

  it('is what Redis gets', async () => {
    const store = redisBudgetStore({ eval: never, evalsha: never }, { timeoutMs: 5000 });
    const { budget, tracker } = setUp(() => store);

    for (const ask of [() => budget.status(), () => tracker.reserve('m', cents(1))]) {
      expect(await failureAt(5000, ask())).toMatchObject({
        message: expect.stringContaining('Redis did not answer within 5000 ms'),
      });
    }
  });

  it('must be a duration', () => {
    expect(() => setUp(() => ({ timeoutMs: -1 }))).toThrow('store.timeoutMs must be');
  });
});

it('starts no timer for a budget in memory', async ({ onTestFinished }) => {
  const setTimer = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => setTimer.mockRestore());
  const budget = new Budget({ limitUsd: 1 });
  const { tracker } = testTracker({ budgets: [budget] });
  (await tracker.reserve('m', cents(30))).settle(cents(10));
  await tracker.flush();

  expect((await budget.status()).spentUsd).toBe(0.1);
  expect(setTimer).not.toHaveBeenCalled();
});

it('awaits promises that are not native', async () => {
  function thenable<Value>(answer: Value | Promise<Value>): Promise<Value> {
    const promise = Promise.resolve(answer);
    // biome-ignore lint/suspicious/noThenProperty: A thenable is what is being tested.
    return { then: promise.then.bind(promise) } as Promise<Value>;
  }
  const { budget, tracker } = setUp((working) => ({
    reserve: (charge) => thenable(working.reserve(charge)),
    settle: (charge) => thenable(working.settle(charge)),
    status: (terms) => thenable(working.status(terms)),
  }));
  (await tracker.reserve('m', cents(60))).settle(cents(50));
  await tracker.flush();

  await expect(tracker.reserve('m', cents(60))).rejects.toThrow('$0.50 is left');
  expect(await budget.status()).toEqual({ spentUsd: 0.5, heldUsd: 0, remainingUsd: 0.5 });
});

it('takes a synchronous throw for a failure of the store', async () => {
  const fail = (): never => {
    throw new Error('offline');
  };
  const { budget, tracker, eventsOf } = setUp(() => ({
    reserve: fail,
    settle: fail,
    status: fail,
  }));

  await expect(tracker.reserve('m', cents(1))).rejects.toThrow(BudgetStoreError);
  await expect(budget.status()).rejects.toThrow(BudgetStoreError);
  expect(tracker.record('m', cents(5))).toBe(0.05);
  await expect(tracker.flush()).rejects.toThrow(BudgetStoreError);
  expect(eventsOf('cost.store_failed').at(-1)).toMatchObject({ unconfirmedUsd: 0.05 });
});
