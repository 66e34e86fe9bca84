/** When a budget resets: at midnight UTC, or on the first of the month. */
export type BudgetPeriod = 'day' | 'month';

/** A budget as a store sees it. Amounts are whole picodollars (10⁻¹² USD), so sums are exact. */
export interface BudgetTerms {
  /** Any text. Together with `period`, it identifies the budget. */
  readonly key: string;
  /** When its totals go back to zero, by the store's clock. `undefined` means never. */
  readonly period: BudgetPeriod | undefined;
  /** The most that may be spent and held. It comes with each request, and may change between them. */
  readonly limitPicoUsd: bigint;
  /** The spending at which `settle` reports this budget, so that a warning is sent. */
  readonly warnAtPicoUsd: bigint;
}

/** One call's amount, against all of its budgets in one store. */
export interface BudgetCharge {
  /** Unique to the call, and the same for its `reserve` and its `settle`. */
  readonly id: string;
  /** For `reserve`, the most that the call may cost. For `settle`, what it did cost. */
  readonly picoUsd: bigint;
  /** At least one, and no two with the same key and period. */
  readonly budgets: readonly BudgetTerms[];
  /** Present if the call waits when it is refused. A store may ignore it. */
  readonly turn?: BudgetTurn | undefined;
}

/**
 * A waiting call's position in line. It lets a store serve several processes in order, so that
 * small calls cannot starve a large one. Each budget keeps one place, for the earliest call that
 * asks.
 *
 * A place is not a hold: it is not part of the balance, and it expires without counting as spent.
 * But `reserve` must leave room for that call's amount when it decides on a later call. A call
 * gives up its place with a successful `reserve` or with a `settle`.
 */
export interface BudgetTurn {
  /** When the call first asked, in milliseconds since 1970. It also identifies the call's place. */
  readonly arrivedAt: number;
  /** How long a budget that refuses the call keeps a place for it. With 0, no place is kept. */
  readonly keepMs: number;
}

/** A budget's totals in the current period. */
export interface BudgetBalance {
  /** What has been settled, plus any holds that have expired. It may be above the limit. */
  readonly spentPicoUsd: bigint;
  /** The sum of the holds that are still open. */
  readonly heldPicoUsd: bigint;
}

/** The balance of one budget of a charge. */
export interface BudgetReading extends BudgetBalance {
  /** The budget's position in the charge's `budgets`. */
  readonly index: number;
}

/**
 * Where budgets are counted. `budgetStoreContract` from `@agentrig/cost/testing` tests a store.
 *
 * Each method is atomic across all the budgets and processes involved. It may answer at once or
 * with any thenable, and fails by throwing or rejecting. A request that failed or timed out may
 * still be carried out, so any request can arrive late or twice.
 *
 * A hold that nobody ends must never be freed, since its call may have been billed. A store that
 * outlives its processes should count such a hold as spent once it is older than any call can be.
 */
export interface BudgetStore {
  /**
   * How long to wait for an answer before the store counts as failed. Defaults to 2 seconds, and
   * `Infinity` means no limit.
   */
  readonly timeoutMs?: number | undefined;
  /**
   * Holds the amount in every budget and returns `undefined`. If spent, held and the amount together
   * would be above a budget's limit, it holds nothing and returns that budget's reading. An amount
   * of zero is never refused. For an id that is already held or settled, it changes nothing.
   */
  reserve(charge: BudgetCharge): BudgetReading | undefined | Promise<BudgetReading | undefined>;
  /**
   * Ends the charge's hold, if it has one, and adds the amount to what is spent, even past the
   * limit. An amount of zero only releases the hold. An expired hold is replaced by the amount, and
   * a hold from an earlier period changes nothing in this one. Only an id's first `settle` counts,
   * so remember settled ids, for an hour at least.
   *
   * Returns the readings of the budgets that this charge took to `warnAtPicoUsd` or above. In each
   * period, only one charge names a budget.
   */
  settle(charge: BudgetCharge): readonly BudgetReading[] | Promise<readonly BudgetReading[]>;
  /** The totals after every request answered so far. An unknown budget has zeros. */
  status(budget: BudgetTerms): BudgetBalance | Promise<BudgetBalance>;
}
