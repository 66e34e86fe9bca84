import { Budget } from '@agentrig/cost';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { cents, testTracker } from './calls.test-support.js';

afterEach(() => vi.useRealTimers());

it('has room for what spending has left, whatever is held', async () => {
  const budget = new Budget({ limitUsd: 1 });
  const { tracker } = testTracker({ budgets: [budget] });
  const roomFor = (...amounts: number[]) =>
    Promise.all(amounts.map((usd) => budget.hasRoomFor(usd)));
  tracker.record('m', cents(70));
  const hold = await tracker.reserve('m', cents(30));
  expect(await roomFor(0, 0.3, 0.31)).toEqual([true, true, false]);
  hold.settle(cents(30));
  expect(await roomFor(0, 0.01)).toEqual([false, false]);
  await expect(budget.hasRoomFor(Number.NaN)).rejects.toThrow('an amount of USD');
});

describe('periods', () => {
  it.each([
    ['day', '2026-03-01T00:00:00Z', '2026-03-02T00:00:00Z'],
    ['month', '2026-12-01T00:00:00Z', '2027-01-01T00:00:00Z'],
  ] as const)('a %s starts afresh in UTC, and warns again', async (period, start, next) => {
    vi.useFakeTimers({ now: new Date(start) });
    const budget = new Budget({ limitUsd: 1, period });
    const { tracker, eventsOf } = testTracker({ budgets: [budget] });
    tracker.record('m', cents(100));

    vi.setSystemTime(Date.parse(next) - 1);
    expect((await budget.status()).remainingUsd).toBe(0);
    vi.setSystemTime(new Date(next));
    expect((await budget.status()).remainingUsd).toBe(1);
    tracker.record('m', cents(90));
    expect(eventsOf('cost.warning')).toHaveLength(2);
  });

  it('leaves a call that spans midnight with the day that let it through', async () => {
    vi.useFakeTimers({ now: new Date('2026-03-01T23:59:59Z') });
    const budget = new Budget({ limitUsd: 1, period: 'day' });
    const hold = await testTracker({ budgets: [budget] }).tracker.reserve('m', cents(100));
    vi.advanceTimersByTime(2000);
    hold.settle(cents(50));

    expect(await budget.status()).toEqual({ spentUsd: 0, heldUsd: 0, remainingUsd: 1 });
  });

  it('is not reset by a clock that goes back', async () => {
    vi.useFakeTimers({ now: new Date('2026-03-02T00:00:00Z') });
    const budget = new Budget({ limitUsd: 1, period: 'day' });
    testTracker({ budgets: [budget] }).tracker.record('m', cents(100));
    vi.setSystemTime(Date.now() - 1000);

    expect((await budget.status()).remainingUsd).toBe(0);
  });
});

it.each<[unknown, string]>([
  [undefined, 'must be an object'],
  [{}, 'limitUsd must be'],
  [{ limitUsd: Number.POSITIVE_INFINITY }, 'limitUsd must be'],
  [{ limitUsd: 1, period: 'week' }, 'period must be'],
  [{ limitUsd: 1, resets: 'day' }, 'no option "resets"'],
  [{ limitUsd: 1, warnAt: 80 }, 'warnAt must be'],
  [{ limitUsd: 1, key: '' }, 'key must be'],
  [{ limitUsd: 1, key: 'a', store: {} }, 'redisBudgetStore(client)'],
  [{ limitUsd: 1, store: { settle() {} } }, 'needs a key'],
])('refuses the options %j', (options, message) => {
  expect(() => new Budget(options as never)).toThrow(message);
});
