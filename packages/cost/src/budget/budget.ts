import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { answerWithin, storeTimeoutOf } from '@agentrig/internal/store-timeout';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { BudgetBalance, BudgetPeriod, BudgetStore, BudgetTerms } from './budget-store.js';
import { askStore } from './budget-store-error.js';
import { MemoryBudgetStore } from './memory-budget-store.js';
import { leftOf, toPicoUsd, toUsd } from './pico-usd.js';
import { noteUnshared } from './unshared-budgets.js';

/** Options of `Budget`. */
export interface BudgetOptions {
  /** The most that may be spent, in each period if there is one. */
  readonly limitUsd: number;
  /**
   * Resets the budget each UTC day or month. By default it never resets. A call counts in the
   * period in which it was reserved.
   */
  readonly period?: BudgetPeriod | undefined;
  /**
   * Names the budget in errors and events. In a store, budgets with the same key and period share
   * their totals. Without a store they do not, so share the `Budget` object itself.
   */
  readonly key?: string | undefined;
  /**
   * Shares the budget between processes, and requires a `key`. By default it is kept in memory.
   *
   * If the store does not answer, calls are refused with `BudgetStoreError`. Spending that it
   * missed is kept in memory, and is sent again before the next call, on `flush` and every ten
   * seconds.
   */
  readonly store?: BudgetStore | undefined;
  /** The fraction of the limit that triggers `cost.warning`, once a period. Defaults to 0.8. */
  readonly warnAt?: number | undefined;
}

/** Where a budget stands in the current period. */
export interface BudgetStatus {
  /** May be above the limit, if calls cost more than was reserved. */
  readonly spentUsd: number;
  /** Reserved for calls that are still open. */
  readonly heldUsd: number;
  /** The limit minus what is spent and held. It is never below 0. */
  readonly remainingUsd: number;
}

/**
 * A spending limit that several trackers share, or several processes through a store.
 *
 * @example
 * const daily = new Budget({ limitUsd: 50, period: 'day' });
 * const tracker = new CostTracker({ budgetUsd: 0.5, budgets: [daily] });
 */
export class Budget {
  /** The most that may be spent, in each period if there is one. */
  readonly limitUsd: number;
  /** When it resets, if ever. */
  readonly period: BudgetPeriod | undefined;
  /** Its name, if it was given one. */
  readonly key: string | undefined;
  /**
   * For trackers only. It is public so that a tracker from another installed version can use it.
   */
  readonly account: {
    /** The store that it was given, or else its own in memory. */
    readonly store: BudgetStore;
    /** Its key, period and limits, as the store is given them. */
    readonly terms: BudgetTerms;
    /** Whether it was given a store, which other processes may use too. */
    readonly isShared: boolean;
    /** How long to wait for the store. An older release's budget has none, and gets no limit. */
    readonly timeoutMs?: number | undefined;
  };

  constructor(options: BudgetOptions) {
    checkOptions(options);
    const { limitUsd, period, key, store, warnAt = 0.8 } = options;
    const limitPicoUsd = toPicoUsd(limitUsd);
    const warnAtPicoUsd = (limitPicoUsd * BigInt(Math.round(warnAt * 1e6))) / 1_000_000n;
    this.limitUsd = limitUsd;
    this.period = period;
    this.key = key;
    this.account = {
      store: store ?? new MemoryBudgetStore(period),
      terms: { key: key ?? '', period, limitPicoUsd, warnAtPicoUsd },
      isShared: store !== undefined,
      timeoutMs: store && storeTimeoutOf(store),
    };
    if (key !== undefined && !store) noteUnshared(this, key, period);
  }

  /**
   * What is spent, held and left.
   *
   * @throws BudgetStoreError if its store does not answer.
   */
  async status({
    signal,
  }: {
    /** Stops the wait for the store. Its reason is thrown. */
    readonly signal?: AbortSignal | undefined;
  } = {}): Promise<BudgetStatus> {
    return statusOf(this.account.terms, await readBalance(this, signal));
  }

  /**
   * Whether the unspent money covers a call that reserves `usd`. Use it to turn a request away
   * before you start to answer. Comparing `remainingUsd` with 0 does not work, because calls are
   * refused before a budget is empty. Open holds are ignored, since a call waits for them.
   *
   * @throws BudgetStoreError if its store does not answer.
   * @example
   * const callUsd = priceUsage('gpt-4o-mini', { inputTokens: 4000, outputTokens: 1000 });
   * if (!(await budget.hasRoomFor(callUsd))) return new Response(null, { status: 402 });
   */
  async hasRoomFor(usd: number): Promise<boolean> {
    checkUsd('usd', usd);
    const { spentPicoUsd } = await readBalance(this);
    const left = leftOf(this.account.terms.limitPicoUsd, spentPicoUsd);
    return left > 0n && left >= toPicoUsd(usd);
  }
}

async function readBalance({ account }: Budget, signal?: AbortSignal): Promise<BudgetBalance> {
  const { store, terms, timeoutMs = Number.POSITIVE_INFINITY } = account;
  return askStore('read', () => answerWithin(timeoutMs, store.status(terms)), signal);
}

export function statusOf(terms: BudgetTerms, balance: BudgetBalance): BudgetStatus {
  const { spentPicoUsd, heldPicoUsd } = balance;
  return {
    spentUsd: toUsd(spentPicoUsd),
    heldUsd: toUsd(heldPicoUsd),
    remainingUsd: toUsd(leftOf(terms.limitPicoUsd, spentPicoUsd + heldPicoUsd)),
  };
}

export function checkUsd(name: string, value: number): void {
  if (!Number.isFinite(value) || value < 0)
    throw mustBe(name, 'an amount of USD, 0 or more', value);
}

function checkOptions(options: BudgetOptions): void {
  checkOptionNames('Budget', options, ['limitUsd', 'period', 'key', 'store', 'warnAt']);
  const { limitUsd, period, key, store, warnAt } = options;
  checkUsd('limitUsd', limitUsd);
  if (period !== undefined && period !== 'day' && period !== 'month') {
    throw mustBe('period', '"day" or "month"', period);
  }
  if (key !== undefined && (typeof key !== 'string' || key === ''))
    throw mustBe('key', 'a name', key);
  if (warnAt !== undefined && !(typeof warnAt === 'number' && warnAt > 0 && warnAt <= 1)) {
    throw mustBe('warnAt', 'a share of the limit, above 0 and at most 1', warnAt);
  }
  if (store === undefined) return;
  if (!isRecord(store) || typeof store.settle !== 'function') {
    throw mustBe('store', 'a budget store such as redisBudgetStore(client)', store);
  }
  if (key === undefined) {
    throw invalidArgument('A budget in a store needs a key, by which other processes find it.');
  }
}
