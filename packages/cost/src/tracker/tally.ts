import { toUsd } from '../budget/pico-usd.js';

/** What a group of calls came to. */
export interface CostTotals {
  readonly calls: number;
  /** Input and output together. */
  readonly tokens: number;
  readonly costUsd: number;
  /** How many of the calls had no price and are missing from `costUsd`. Absent if none. */
  readonly unpricedCalls?: number;
}

interface Row {
  calls: number;
  tokens: number;
  picoUsd: bigint;
  unpricedCalls: number;
}

/** Labels may be made from user ids, so past this many they share one row. */
const MAX_NAMES = 10_000;
const OVERFLOW = '(other)';

/** Running totals by name, which keep nothing of the single calls. */
export class Tally {
  readonly #rows = new Map<string, Row>();

  add(name: string, tokens: number, picoUsd: bigint | undefined): void {
    const key = this.#rows.size < MAX_NAMES || this.#rows.has(name) ? name : OVERFLOW;
    const row = this.#rows.get(key) ?? { calls: 0, tokens: 0, picoUsd: 0n, unpricedCalls: 0 };
    this.#rows.set(key, row);
    row.calls++;
    row.tokens += tokens;
    if (picoUsd === undefined) row.unpricedCalls++;
    else row.picoUsd += picoUsd;
  }

  totals(): Record<string, CostTotals> {
    return Object.fromEntries(
      Array.from(this.#rows, ([name, { calls, tokens, picoUsd, unpricedCalls }]) => [
        name,
        { calls, tokens, costUsd: toUsd(picoUsd), ...(unpricedCalls > 0 && { unpricedCalls }) },
      ]),
    );
  }
}
