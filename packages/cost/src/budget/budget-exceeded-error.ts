import { findInCauses } from '@agentrig/internal/causes';
import { formatUsd } from '@agentrig/internal/format-usd';
import type { BudgetPeriod } from './budget-store.js';

/** The budget that refused a call, and where it stood. */
interface RefusingBudget {
  /** Whether it belongs to the rig or root tracker, or to a run or child tracker. */
  readonly scope: 'root' | 'child';
  /** The most that it allows in one period, or in all if it has none. */
  readonly limitUsd: number;
  /** When it resets, if ever. */
  readonly period: BudgetPeriod | undefined;
  /** What is spent, without what calls in flight hold. */
  readonly spentUsd: number;
  /** What calls in flight have reserved. */
  readonly heldUsd: number;
}

const OWNERS = { root: 'the rig or root tracker', child: 'a run or child tracker' };

/** Thrown before a call that would overspend. Nothing was sent to the provider. */
export class BudgetExceededError extends Error {
  override readonly name = 'BudgetExceededError';
  readonly code = 'AGENTRIG_BUDGET_EXCEEDED';
  readonly retryable = false;
  /**
   * `'root'` for a budget of the rig or root tracker, `'child'` for one of a run or child tracker.
   */
  readonly scope: 'root' | 'child' | undefined;
  /** The budget's limit. */
  readonly limitUsd: number | undefined;
  /** When the budget resets, if ever. */
  readonly period: BudgetPeriod | undefined;
  /** How much of the budget is spent. */
  readonly spentUsd: number | undefined;
  /** How much of the budget is reserved by calls in flight. */
  readonly heldUsd: number | undefined;
  /** Set if the prompt is also too long for the model, so that a larger budget would not help. */
  declare exceedsContextWindow?: true;

  constructor(
    /** What the call may cost, or 0 if that is unknown. */
    readonly neededUsd: number,
    /** What is neither spent nor held by other calls. */
    readonly remainingUsd: number,
    /** The key of the budget that refused, if it has one. */
    readonly budgetKey?: string,
    budget?: RefusingBudget,
  ) {
    const need = neededUsd > 0 ? `may cost ${formatUsd(neededUsd)} but` : 'may be billed but';
    const where = budgetKey === undefined ? '' : ` in the budget ${JSON.stringify(budgetKey)}`;
    super(
      `This call ${need} ${formatUsd(remainingUsd)} is left${where}. ` +
        `Raise the budget, or give the call an output limit that fits.${budget ? describe(budget) : ''}`,
    );
    this.scope = budget?.scope;
    this.limitUsd = budget?.limitUsd;
    this.period = budget?.period;
    this.spentUsd = budget?.spentUsd;
    this.heldUsd = budget?.heldUsd;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): BudgetExceededError | undefined {
    return findInCauses(error, 'AGENTRIG_BUDGET_EXCEEDED');
  }
}

function describe({ scope, limitUsd, period, spentUsd, heldUsd }: RefusingBudget): string {
  const limit = `${formatUsd(limitUsd)}${period ? ` a ${period}` : ''}`;
  return (
    ` The budget belongs to ${OWNERS[scope]} and allows ${limit}, of which ` +
    `${formatUsd(spentUsd)} is spent and ${formatUsd(heldUsd)} is held for open calls.`
  );
}
