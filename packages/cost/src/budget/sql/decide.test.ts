import { describe, expect, it } from 'vitest';
import type { BudgetPeriod } from '../budget-store.js';
import { decide, type Rows, toRequest } from './decide.js';

const HOLD_TTL_MS = 900_000;

/** One budget with a limit of 100, on a clock that each request sets. */
function budgetOf(period: BudgetPeriod | undefined) {
  const budgets = [{ key: 'k', period, limitPicoUsd: 100n, warnAtPicoUsd: 80n }];
  let rows: Rows = { totals: new Map(), charges: new Map() };
  const send = (kind: 'reserve' | 'settle') => (now: number, id: string, picoUsd: bigint) => {
    const request = toRequest(kind, { id, picoUsd, budgets });
    const { answers, changes } = decide({ ...rows, now }, [request], HOLD_TTL_MS);
    rows = {
      totals: new Map([...rows.totals, ...changes.totals]),
      charges: new Map([...rows.charges, ...changes.charges]),
    };
    return answers[0];
  };
  return { reserve: send('reserve'), settle: send('settle') };
}

const refusal = (spentPicoUsd: bigint, heldPicoUsd: bigint) => [
  { index: 0, spentPicoUsd, heldPicoUsd },
];

describe.each<[BudgetPeriod, string, string]>([
  ['day', '2027-03-14', '2027-03-15'],
  ['day', '2028-02-28', '2028-02-29'],
  ['day', '2027-12-31', '2028-01-01'],
  ['month', '2027-01-01', '2027-02-01'],
  ['month', '2027-01-31', '2027-02-01'],
  ['month', '2028-02-01', '2028-03-01'],
  ['month', '2027-12-01', '2028-01-01'],
])('a %s that includes %s', (period, from, until) => {
  const [start, end] = [Date.parse(from), Date.parse(until)];

  it(`ends at midnight UTC on ${until}, to the millisecond`, () => {
    const { reserve, settle } = budgetOf(period);
    settle(start, 'a', 100n);

    expect(reserve(end - 1, 'b', 1n)).toEqual(refusal(100n, 0n));
    expect(reserve(end, 'c', 100n)).toEqual([]);
  });

  it('is not handed out again when the clock is set back', () => {
    const { reserve } = budgetOf(period);
    reserve(end, 'a', 100n);

    expect(reserve(end - 1, 'b', 1n)).toEqual(refusal(0n, 100n));
  });
});

it('never resets a budget without a period', () => {
  const { reserve, settle } = budgetOf(undefined);
  settle(0, 'a', 100n);

  expect(reserve(Date.parse('2999-01-01'), 'b', 1n)).toEqual(refusal(100n, 0n));
});

it('counts a hold as spent from its deadline on', () => {
  const { reserve } = budgetOf(undefined);
  reserve(0, 'a', 100n);

  expect(reserve(HOLD_TTL_MS - 1, 'b', 1n)).toEqual(refusal(0n, 100n));
  expect(reserve(HOLD_TTL_MS, 'b', 1n)).toEqual(refusal(100n, 0n));
});
