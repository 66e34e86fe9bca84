import { groupBy } from '../src/group-by.js';
import type { Amounts, Dimension, PageSpending } from '../src/html/page-data.js';

export function totalOf(rows: readonly Amounts[]): Amounts {
  const sum = (name: keyof Amounts): number => rows.reduce((total, row) => total + row[name], 0);
  return {
    calls: sum('calls'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    costUsd: sum('costUsd'),
    estimatedUsd: sum('estimatedUsd'),
    unpricedCalls: sum('unpricedCalls'),
  };
}

/** The most costly first. */
export function totalsBy(rows: readonly PageSpending[], by: Dimension): [string, Amounts][] {
  const groups = groupBy(rows, (row) => row[by]);
  return Array.from(groups, ([name, group]): [string, Amounts] => [name, totalOf(group)]).sort(
    ([, a], [, b]) => b.costUsd - a.costUsd,
  );
}
