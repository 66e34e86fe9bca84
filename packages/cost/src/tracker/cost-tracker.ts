import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { Usage } from '@agentrig/providers';
import { Budget, checkUsd, statusOf } from '../budget/budget.js';
import type { BudgetBalance } from '../budget/budget-store.js';
import { askStore } from '../budget/budget-store-error.js';
import { toPicoUsd, toUsd } from '../budget/pico-usd.js';
import { ownPrice } from '../pricing/check-price.js';
import { reconcileUsage } from '../pricing/check-usage.js';
import { PriceIndex } from '../pricing/match-price.js';
import {
  checkPriceOptions,
  type FoundPrice,
  type ModelPrice,
  type PriceOptions,
} from '../pricing/model-price.js';
import type { PriceBook } from '../pricing/price-book.js';
import { type PriceFile, parsePriceFile } from '../pricing/price-file.js';
import { sharedPriceBook } from '../pricing/prices.js';
import { worstCaseUsage } from '../pricing/worst-case.js';
import type { CostEvent } from './cost-event.js';
import type { Hold } from './hold.js';
import { type CostTotals, Ledger } from './ledger.js';
import { priceShare } from './price-answer.js';
import { admit, isNegligible, reserve } from './reserve.js';
import { TRACKER_INTERNALS } from './tracker-internals.js';

/** Options of `CostTracker`. */
export interface CostTrackerOptions {
  /** The most that this tracker and its children may spend. By default there is no limit. */
  readonly budgetUsd?: number | undefined;
  /** The fraction of `budgetUsd` that triggers `cost.warning`. Defaults to 0.8. */
  readonly warnAt?: number | undefined;
  /** Further budgets that every call must fit, such as a tenant's or a day's. */
  readonly budgets?: readonly Budget[] | undefined;
  /**
   * Prices for this tracker only, keyed as for `registerPrice`, or the result of `parsePriceFile`.
   */
  readonly prices?: Readonly<Record<string, ModelPrice | 'free'>> | PriceFile | undefined;
  /** Receives an event for each call, refusal and warning. An error that it throws is ignored. */
  readonly onEvent?: ((event: CostEvent) => unknown) | undefined;
}

/** Options of `CostTracker.record`. */
export interface RecordCostOptions extends PriceOptions {
  /** The row of `byLabel()` that the call is counted in. */
  readonly label?: string | undefined;
}

/** Options of `CostTracker.reserve`. */
export interface ReserveCostOptions extends RecordCostOptions {
  /** Stops the wait for a store. Nothing stays reserved. */
  readonly signal?: AbortSignal | undefined;
}

/** What is known of a call's size before it is made. */
export interface CallBounds {
  /** An estimate of the input, with the margin that you want. */
  readonly inputTokens: number;
  /** The call's output limit. Defaults to the model's context window, or 128,000 if unknown. */
  readonly maxOutputTokens?: number | undefined;
  /** The most that the call may use besides text tokens, such as `{ searches: 5 }`. */
  readonly units?: Partial<Usage> | undefined;
}

/** What `CostTracker.charge` counts. */
export interface ChargeOptions {
  /** The amount, which is 0 or more. */
  readonly usd: number;
  /** The row of `byLabel()` that it is counted in. */
  readonly label?: string | undefined;
}

/** Stands for the model of a charge, in events and in `byModel()`. */
const NO_MODEL = '(charge)';

/**
 * Adds up what calls cost, and keeps them within budgets however many run at once.
 *
 * @example
 * const tracker = new CostTracker({ budgetUsd: 1 });
 * const hold = await tracker.reserve('gpt-4o', { inputTokens: 2000, outputTokens: 500 });
 * try {
 *   hold.settle(normalizeUsage('openai', await callModel()));
 * } finally {
 *   hold.release();
 * }
 */
export class CostTracker {
  readonly #ownBudget: Budget | undefined;
  #book: PriceBook;
  #ledger: Ledger;

  constructor(options: CostTrackerOptions = {}) {
    checkTrackerOptions(options);
    this.#ownBudget = ownBudget(options);
    this.#book = bookFor(options, sharedPriceBook);
    this.#ledger = this.#ledgerFor(options);
    this.#offerInternals();
  }

  /** What this tracker and its children have spent, not counting open holds. */
  get totalCostUsd(): number {
    return toUsd(this.#ledger.spentPicoUsd);
  }

  /** This tracker's `budgetUsd` minus what is spent and held, or `Infinity` if it has none. */
  get remainingUsd(): number {
    if (!this.#ownBudget) return Number.POSITIVE_INFINITY;
    const { store, terms } = this.#ownBudget.account;
    // A budget that was given no store answers at once.
    return statusOf(terms, store.status(terms) as BudgetBalance).remainingUsd;
  }

  /**
   * Whether a call would exceed this tracker's own `budgetUsd`. It reserves nothing, so another
   * call may take the money first.
   *
   * @throws UnknownModelError
   */
  wouldExceed(model: string, usage: Usage, options: PriceOptions = {}): boolean {
    return toUsd(BigInt(this.#book.cost(model, usage, options))) > this.remainingUsd;
  }

  /**
   * Counts a call that has happened, even past every limit, and returns its cost in USD.
   *
   * @throws UnknownModelError, and counts nothing.
   */
  record(model: string, usage: Usage, options: RecordCostOptions = {}): number {
    const { picoUsd } = this.#book.quoteOrThrow(model, reconcileUsage(usage), options);
    const { label } = options;
    checkLabel(label);
    const share = priceShare(this.#book, { model, terms: options }, usage);
    this.#ledger.enter({ model, label, usage, estimated: share.estimated, shares: [share] });
    return toUsd(BigInt(picoUsd));
  }

  /**
   * Counts a cost that is not a model call, such as a paid tool's, even past every limit. It
   * resolves once the budgets' stores have been written to. A write that fails is retried later.
   *
   * @example
   * await run.cost.charge({ usd: 0.008, label: 'web-search' });
   */
  async charge(options: ChargeOptions): Promise<void> {
    checkOptionNames('charge', options, ['usd', 'label']);
    const { usd, label } = options;
    checkUsd('usd', usd);
    checkLabel(label);
    const charge = { model: NO_MODEL, usage: undefined, estimated: false };
    const share = { ...charge, terms: {}, picoUsd: toPicoUsd(usd), missing: [] };
    this.#ledger.enter({ ...charge, label, shares: [share] });
    // To throw would make a tool that has been paid for look failed, and it might run again.
    await this.flush().catch(() => {});
  }

  /**
   * Reserves the price of `worstCase` in every budget, or in none. Unlike the middleware, it does
   * not wait for other calls' holds to end.
   *
   * Without any budget, a model that has no price is allowed. Its calls emit `cost.unpriced`, and
   * appear in the totals as `unpricedCalls`.
   *
   * @throws BudgetExceededError if a budget lacks the room.
   * @throws UnknownModelError if there is a budget and the model has no price.
   * @throws BudgetStoreError if a shared budget's store does not answer.
   */
  async reserve(model: string, worstCase: Usage, options: ReserveCostOptions = {}): Promise<Hold> {
    checkPriceOptions(options);
    checkLabel(options.label);
    return reserve(this.#book, this.#ledger, model, worstCase, options);
  }

  /**
   * The most expensive usage within `bounds`, to pass to `reserve`. It allows for cache writes,
   * which can cost more than ordinary input.
   */
  worstCaseUsage(model: string, bounds: CallBounds, options: PriceOptions = {}): Usage {
    checkPriceOptions(options);
    return worstCaseUsage(this.#book, model, bounds, options);
  }

  /** Like `findPrice`, with this tracker's own `prices`. */
  findPrice(model: string, options: Pick<PriceOptions, 'vendor'> = {}): FoundPrice | undefined {
    return this.#book.find(model, options.vendor);
  }

  /**
   * A tracker for one run or tenant, with totals and budgets of its own. Its calls also count here,
   * must also fit this tracker's budgets, and also reach this tracker's `onEvent`.
   *
   * @example
   * const run = tracker.child({ budgetUsd: 0.1, budgets: [tenantMonthly] });
   */
  child(options: CostTrackerOptions = {}): CostTracker {
    checkTrackerOptions(options);
    const child = new CostTracker({ budgetUsd: options.budgetUsd, warnAt: options.warnAt });
    child.#book = bookFor(options, this.#book);
    child.#ledger = child.#ledgerFor(options, this.#ledger);
    child.#offerInternals();
    return child;
  }

  /**
   * Resolves when the budgets' stores have confirmed all spending by this tracker and its children.
   * Call it before the process exits.
   *
   * @throws BudgetStoreError if a store does not answer. The spending is kept and sent again.
   */
  flush({
    signal,
  }: {
    /** Stops the wait, but not the writes. Its reason is thrown. */
    readonly signal?: AbortSignal | undefined;
  } = {}): Promise<void> {
    return askStore('flush', () => this.#ledger.outbox.flush(), signal);
  }

  /**
   * Totals for each label. Calls without one are under `(unlabelled)`. After 10,000 labels, new
   * ones share the row `(other)`.
   */
  byLabel(): Record<string, CostTotals> {
    return this.#ledger.byLabel.totals();
  }

  /**
   * Totals for each model id, as it was given. After 10,000 ids, new ones share the row `(other)`.
   */
  byModel(): Record<string, CostTotals> {
    return this.#ledger.byModel.totals();
  }

  #ledgerFor({ budgets = [], onEvent }: CostTrackerOptions, parent?: Ledger): Ledger {
    return new Ledger(this.#ownBudget ? [this.#ownBudget, ...budgets] : budgets, onEvent, parent);
  }

  #offerInternals(): void {
    const [book, ledger] = [this.#book, this.#ledger];
    const internals = TRACKER_INTERNALS.with({
      hasBudget: ledger.stack.budgets.length > 0,
      budgets: ledger.stack.budgets,
      responses: ledger.responses,
      report: (event) => ledger.report(event),
      warn: ledger.warnOnce,
      admit: (model, options) => admit(book, ledger, model, options),
      isNegligible: (model, usage, options) => isNegligible(book, ledger, model, usage, options),
      committedUsd: () => toUsd(ledger.spentPicoUsd + ledger.heldPicoUsd),
      carryOver: (usd) => {
        const picoUsd = toPicoUsd(usd);
        ledger.spentPicoUsd += picoUsd;
        const { store, terms } = this.#ownBudget?.account ?? {};
        if (terms) void store?.settle({ id: crypto.randomUUID(), picoUsd, budgets: [terms] });
      },
    });
    Object.assign(this, internals);
  }
}

function checkTrackerOptions(options: CostTrackerOptions): void {
  checkOptionNames('CostTracker', options, ['budgetUsd', 'warnAt', 'budgets', 'prices', 'onEvent']);
  const { budgets = [], onEvent } = options;
  if (!Array.isArray(budgets)) throw mustBe('budgets', 'an array of Budget objects', budgets);
  for (const budget of budgets) {
    if (!readProperty(budget, 'account'))
      throw mustBe('Each budget', 'made by new Budget()', budget);
  }
  checkFunction('onEvent', onEvent);
}

export function checkLabel(label: string | undefined): void {
  if (label !== undefined && typeof label !== 'string') throw mustBe('label', 'a string', label);
}

function ownBudget({ budgetUsd, warnAt }: CostTrackerOptions): Budget | undefined {
  if (budgetUsd === undefined || budgetUsd === Number.POSITIVE_INFINITY) return undefined;
  checkUsd('budgetUsd', budgetUsd);
  return new Budget({ limitUsd: budgetUsd, warnAt });
}

function ownTable(prices: NonNullable<CostTrackerOptions['prices']>): PriceIndex {
  if (!isRecord(prices)) throw mustBe('prices', 'an object of prices by model', prices);
  if (typeof prices.version === 'number') return new PriceIndex(parsePriceFile(prices).prices);
  const table = new PriceIndex();
  for (const [model, price] of Object.entries(prices)) {
    table.add(model, ownPrice(model, price, `prices[${JSON.stringify(model)}]`));
  }
  return table;
}

function bookFor({ prices }: CostTrackerOptions, base: PriceBook): PriceBook {
  return prices === undefined ? base : base.withTable(ownTable(prices));
}
