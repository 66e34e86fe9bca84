import { newWarnOnce } from '@agentrig/internal/console-warnings';
import { emit } from '@agentrig/internal/emit';
import type { Usage } from '@agentrig/providers';
import { type Budget, statusOf } from '../budget/budget.js';
import { BudgetExceededError } from '../budget/budget-exceeded-error.js';
import { BudgetStack, type Settle, type Shortfall } from '../budget/budget-stack.js';
import { Outbox } from '../budget/outbox.js';
import { toUsd } from '../budget/pico-usd.js';
import { repeatsUnshared } from '../budget/unshared-budgets.js';
import { describeMissing, registerLine } from '../pricing/unknown-model-error.js';
import type { CostEvent } from './cost-event.js';
import type { Share } from './price-answer.js';
import { Responses } from './responses.js';

type Listener = (event: CostEvent) => unknown;

/** The totals of a group of calls. */
export interface CostTotals {
  /** How many calls were counted. */
  readonly calls: number;
  /** Input and output together. */
  readonly tokens: number;
  /** What they cost. */
  readonly costUsd: number;
  /** How many of the calls had no price and are missing from `costUsd`. Absent if none. */
  readonly unpricedCalls?: number;
}

/** A call that has happened. */
export interface Spending {
  readonly model: string;
  readonly label: string | undefined;
  readonly usage: Usage | undefined;
  readonly estimated: boolean;
  /** One for each model that worked on it. */
  readonly shares: readonly Share[];
}

/** A call that asks for room. */
export interface Demand {
  readonly model: string;
  readonly label: string | undefined;
  readonly picoUsd: bigint;
}

const NO_LABEL = '(unlabelled)';

/** A tracker's books. A child's entries also go into its parent's, which keeps no link back. */
export class Ledger {
  readonly byLabel = new Tally();
  readonly byModel = new Tally();
  readonly outbox: Outbox;
  readonly stack: BudgetStack;
  readonly responses: Responses;
  readonly warnOnce: (message: string) => void;
  spentPicoUsd = 0n;
  /** The open holds of this tracker and its children. */
  heldPicoUsd = 0n;
  readonly #lineage: readonly Ledger[];
  readonly #listeners: ReadonlySet<Listener | undefined>;

  constructor(budgets: readonly Budget[], onEvent: Listener | undefined, parent?: Ledger) {
    this.#lineage = [this, ...(parent ? parent.#lineage : [])];
    this.#listeners = new Set([onEvent, ...(parent ? parent.#listeners : [])]);
    this.outbox = new Outbox(parent?.outbox);
    this.responses = parent?.responses ?? new Responses();
    this.warnOnce = parent?.warnOnce ?? newWarnOnce();
    const stacked = [...budgets, ...(parent?.stack.budgets ?? [])];
    this.stack = new BudgetStack(stacked, this.outbox, (event) => this.report(event));
    for (const { key } of budgets.filter(repeatsUnshared)) {
      this.report({ type: 'cost.unshared_budget', budgetKey: key });
    }
  }

  /** Counts a call, and has `settle` charge the budgets for it. */
  enter(spending: Spending, settle: Settle = (picoUsd) => this.stack.spend(picoUsd)): void {
    const { model, label, usage, estimated, shares } = spending;
    const picoUsd = costOf(spending);
    for (const ledger of this.#lineage) {
      ledger.spentPicoUsd += picoUsd ?? 0n;
      ledger.byLabel.add(label ?? NO_LABEL, usage, picoUsd);
      for (const share of shares) ledger.byModel.add(share.model, share.usage, share.picoUsd);
    }
    settle(picoUsd ?? 0n);
    this.report({
      type: 'cost.recorded',
      model,
      label,
      costUsd: picoUsd === undefined ? undefined : toUsd(picoUsd),
      inputTokens: usage?.inputTokens,
      outputTokens: usage?.outputTokens,
      estimated,
    });
    for (const share of shares) this.#reportMissing(share);
  }

  /** Counts a hold as it opens, and with its amount negated as it ends. */
  hold(picoUsd: bigint): void {
    for (const ledger of this.#lineage) ledger.heldPicoUsd += picoUsd;
  }

  /** Reports that a budget has refused a call, and gives the error to throw. */
  refuse({ model, label, picoUsd }: Demand, { budget, balance }: Shortfall): BudgetExceededError {
    const { key: budgetKey, limitUsd, period, account } = budget;
    const { spentUsd, heldUsd, remainingUsd } = statusOf(account.terms, balance);
    const neededUsd = toUsd(picoUsd);
    this.report({ type: 'cost.refused', model, label, budgetKey, neededUsd, remainingUsd });
    const scope = this.#lineage.at(-1)?.stack.budgets.includes(budget) ? 'root' : 'child';
    const standing = { scope, limitUsd, period, spentUsd, heldUsd } as const;
    return new BudgetExceededError(neededUsd, remainingUsd, budgetKey, standing);
  }

  report(event: CostEvent): void {
    for (const listener of this.#listeners) emit(listener, event);
  }

  #reportMissing({ model, terms, missing }: Share): void {
    const unpriced = { type: 'cost.unpriced', model, vendor: terms.vendor } as const;
    if (missing === 'model') {
      this.report({ ...unpriced, fix: registerLine(model, terms) });
    } else if (missing.length > 0) {
      const fix = registerLine(model, terms, missing);
      this.report({ ...unpriced, fix, missing: missing.map(({ name }) => name) });
      const lack = describeMissing(model, { ...terms, missing });
      this.warnOnce(`A call was counted at an assumed price. ${lack}`);
    }
  }
}

/** What a call cost, or `undefined` if no part of it has a price. */
export function costOf({ shares }: Spending): bigint | undefined {
  let total: bigint | undefined;
  for (const { picoUsd } of shares) if (picoUsd !== undefined) total = (total ?? 0n) + picoUsd;
  return total;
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
class Tally {
  readonly #rows = new Map<string, Row>();

  add(name: string, usage: Usage | undefined, picoUsd: bigint | undefined): void {
    const key = this.#rows.size < MAX_NAMES || this.#rows.has(name) ? name : OVERFLOW;
    const row = this.#rows.get(key) ?? { calls: 0, tokens: 0, picoUsd: 0n, unpricedCalls: 0 };
    this.#rows.set(key, row);
    row.calls++;
    row.tokens += usage ? usage.inputTokens + usage.outputTokens : 0;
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
