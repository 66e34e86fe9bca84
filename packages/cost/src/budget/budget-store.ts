/** When a budget starts afresh: at midnight UTC, or on the first of the month. */
export type BudgetPeriod = 'day' | 'month';

/** A budget as a store sees it. Amounts are whole picodollars (10⁻¹² USD), so sums are exact. */
export interface BudgetTerms {
  readonly key: string;
  readonly period: BudgetPeriod | undefined;
  readonly limitPicoUsd: bigint;
  readonly warnAtPicoUsd: bigint;
}

/** One call's amount, against all of its budgets in one store. */
export interface BudgetCharge {
  /** Unique to the call, and the same for its `reserve` and its `settle`. */
  readonly id: string;
  readonly picoUsd: bigint;
  readonly budgets: readonly BudgetTerms[];
}

/** A budget's totals in the current period. */
export interface BudgetBalance {
  readonly spentPicoUsd: bigint;
  readonly heldPicoUsd: bigint;
}

/** The balance of the budget at `index` in a charge. */
export interface BudgetReading extends BudgetBalance {
  readonly index: number;
}

/**
 * Where budgets are counted. Each method is atomic. A store that can fail must take any charge
 * twice without counting it twice, and ignore a `reserve` that arrives after its `settle`.
 */
export interface BudgetStore {
  /** Holds the amount in every budget, or in none and names one that lacks the room. */
  reserve(charge: BudgetCharge): BudgetReading | undefined | Promise<BudgetReading | undefined>;
  /**
   * Ends the charge's hold, if it has one, and adds the amount to what is spent. Names the budgets
   * that have just reached their warning threshold.
   */
  settle(charge: BudgetCharge): readonly BudgetReading[] | Promise<readonly BudgetReading[]>;
  status(budget: BudgetTerms): BudgetBalance | Promise<BudgetBalance>;
}
