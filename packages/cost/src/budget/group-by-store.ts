import type { Budget } from './budget.js';
import type { BudgetStore, BudgetTerms } from './budget-store.js';

/** The budgets that one atomic call to a store can charge. */
export interface BudgetGroup {
  readonly store: BudgetStore;
  readonly isShared: boolean;
  readonly budgets: readonly Budget[];
  readonly terms: readonly BudgetTerms[];
}

/** Budgets in this process come first, so that they can refuse before any request is made. */
export function groupByStore(budgets: readonly Budget[]): BudgetGroup[] {
  const byStore = new Map<BudgetStore, Map<string, Budget>>();
  for (const budget of budgets) {
    const { store, terms } = budget.account;
    const byName = byStore.get(store) ?? new Map<string, Budget>();
    const name = `${terms.period}:${terms.key}`;
    // A budget that is named twice is charged once, against the lower limit.
    const isLowest = budget.limitUsd < (byName.get(name)?.limitUsd ?? Number.POSITIVE_INFINITY);
    byStore.set(store, isLowest ? byName.set(name, budget) : byName);
  }
  return Array.from(byStore, ([store, byName]) => toGroup(store, [...byName.values()])).sort(
    (a, b) => Number(a.isShared) - Number(b.isShared),
  );
}

function toGroup(store: BudgetStore, budgets: readonly Budget[]): BudgetGroup {
  return {
    store,
    budgets,
    terms: budgets.map(({ account }) => account.terms),
    isShared: budgets.some(({ account }) => account.isShared),
  };
}
