import { withoutNoise } from '../summary-builder.js';
import type { TraceUsage } from '../trace-summary.js';
import type { Charge } from '../usage-ledger.js';

/** Calls, tokens and money. A charge of the application's own counts as a call. */
export interface Spending extends TraceUsage {
  /** The part of `costUsd` that is an estimate, because a call's usage or price was missing. */
  estimatedUsd: number;
}

/** What spending can be summed by. */
export const SPENDING_DIMENSIONS = ['tenant', 'day', 'model', 'label'] as const;

/** One of `SPENDING_DIMENSIONS`. */
export type SpendingDimension = (typeof SPENDING_DIMENSIONS)[number];

/** A `day` is written as `2026-12-31`. A dimension is `undefined` where the calls have none. */
export type SpendingRow = Spending & { readonly [Name in SpendingDimension]?: string | undefined };

export function noSpending(): Spending {
  return {
    calls: 0,
    inputTokens: 0,
    outputTokens: 0,
    costUsd: 0,
    estimatedUsd: 0,
    unpricedCalls: 0,
  };
}

export function spendingOf({ amounts, kind, record }: Charge): Spending {
  const [inputTokens = 0, outputTokens = 0, costUsd = 0] = amounts;
  return {
    calls: kind === 'remainder' ? 0 : 1,
    inputTokens,
    outputTokens,
    costUsd,
    estimatedUsd: record.estimated === true ? costUsd : 0,
    unpricedCalls: kind === 'unpriced' ? 1 : 0,
  };
}

export function addSpending(sum: Spending, more: Spending): void {
  sum.calls += more.calls;
  sum.inputTokens += more.inputTokens;
  sum.outputTokens += more.outputTokens;
  sum.costUsd += more.costUsd;
  sum.estimatedUsd += more.estimatedUsd;
  sum.unpricedCalls += more.unpricedCalls;
}

/** The sum of these rows. */
export function totalSpending(parts: Iterable<Spending>): Spending {
  const sum = noSpending();
  for (const part of parts) addSpending(sum, part);
  return rounded(sum);
}

/** Sums spending by some of its dimensions. */
export class SpendingTable {
  readonly #rows = new Map<string, SpendingRow>();

  constructor(
    /** The dimensions that keep rows apart. */
    readonly by: readonly SpendingDimension[] = SPENDING_DIMENSIONS,
  ) {}

  /** Adds it to the row that has its dimensions. */
  add(row: SpendingRow): void {
    const key = JSON.stringify(this.by.map((name) => row[name]));
    let sum = this.#rows.get(key);
    if (!sum) {
      sum = { ...Object.fromEntries(this.by.map((name) => [name, row[name]])), ...noSpending() };
      this.#rows.set(key, sum);
    }
    addSpending(sum, row);
  }

  /** Sorted by each dimension in turn, with a missing value last. */
  rows(): SpendingRow[] {
    return Array.from(this.#rows.values(), rounded).sort((a, b) => {
      const name = this.by.find((name) => a[name] !== b[name]);
      if (name === undefined) return 0;
      const [first, second] = [a[name], b[name]];
      return second === undefined || (first !== undefined && first < second) ? -1 : 1;
    });
  }
}

/** Sums rows that differ only in the dimensions that `by` leaves out. */
export function spendingBy(
  rows: Iterable<SpendingRow>,
  by: readonly SpendingDimension[],
): SpendingRow[] {
  const table = new SpendingTable(by);
  for (const row of rows) table.add(row);
  return table.rows();
}

function rounded<Row extends Spending>(row: Row): Row {
  const { costUsd, estimatedUsd } = row;
  return { ...row, costUsd: withoutNoise(costUsd), estimatedUsd: withoutNoise(estimatedUsd) };
}
