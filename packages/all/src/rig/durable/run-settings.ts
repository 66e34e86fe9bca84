// What a durable run keeps of its options, so that another process can resume it under the same limits.

import { Budget, type BudgetOptions, type BudgetStore } from '@agentrig/cost';
import { invalidArgument } from '@agentrig/internal/arguments';
import type { JournalSettings } from '@agentrig/trace/internal';
import type { RecordMode, RunOptions } from '../rig-options.js';

/** Plain JSON. */
export interface RunSettings extends JournalSettings {
  readonly scope: string;
  readonly isScopePrivate: boolean;
  readonly budgetUsd?: number | undefined;
  /** `null` stands for one that is not in the rig's state, which only the application can make again. */
  readonly budgets: readonly (Omit<BudgetOptions, 'store'> | null)[];
  /** The run's own choice. A function is not kept. */
  readonly record?: RecordMode | undefined;
  /** The context itself is not kept, since it may hold connections and credentials. */
  readonly hasContext: boolean;
}

/** An option that is given replaces the stored one, and one that is left out is carried over. */
export function settingsAfter(
  stored: RunSettings | undefined,
  options: RunOptions & { readonly id: string },
  store: BudgetStore,
): RunSettings {
  const { id, scope, budgetUsd = stored?.budgetUsd, onChange = stored?.onChange } = options;
  const { record = stored?.record } = options;
  if (!options.budgets && stored?.budgets.includes(null)) {
    throw invalidArgument(
      `Run '${id}' has a budget that is not kept in state.budgets, so it cannot be resumed without its budgets option. Pass budgets to rig.run again, or return them from the optionsFor of rig.runs.recover.`,
    );
  }
  return {
    onChange: onChange ?? 'fail',
    scope: scope ?? stored?.scope ?? newScope(id),
    isScopePrivate: scope === undefined && (stored?.isScopePrivate ?? true),
    budgetUsd: budgetUsd === Number.POSITIVE_INFINITY ? undefined : budgetUsd,
    budgets: options.budgets?.map((budget) => termsOf(budget, store)) ?? stored?.budgets ?? [],
    record: typeof record === 'function' ? undefined : record,
    hasContext: options.context !== undefined || (stored?.hasContext ?? false),
  };
}

/** A run that is tried again under its id must not inherit the loop counts of the last try. */
export function newScope(id: string): string {
  return `${id}#${crypto.randomUUID().slice(0, 8)}`;
}

export function storedBudgets({ budgets }: RunSettings, store: BudgetStore): Budget[] {
  return budgets.flatMap((terms) => (terms ? new Budget({ ...terms, store }) : []));
}

function termsOf(budget: Budget, store: BudgetStore): RunSettings['budgets'][number] {
  const { limitUsd, period, key, account } = budget;
  if (account.store !== store) return null;
  const { warnAtPicoUsd, limitPicoUsd } = account.terms;
  const warnAt = Number(warnAtPicoUsd) / Number(limitPicoUsd) || undefined;
  return { limitUsd, period, key, warnAt };
}
