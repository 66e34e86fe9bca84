import { emit } from '@agentrig/internal/emit';
import type { Usage } from '@agentrig/providers';
import type { Budget } from '../budget/budget.js';
import { BudgetStack, type Settle } from '../budget/budget-stack.js';
import { Outbox } from '../budget/outbox.js';
import { toUsd } from '../budget/pico-usd.js';
import type { CostEvent } from './cost-event.js';

type Listener = (event: CostEvent) => unknown;

/** What a group of calls came to. */
export interface CostTotals {
  readonly calls: number;
  /** Input and output together. */
  readonly tokens: number;
  readonly costUsd: number;
  /** How many of the calls had no price and are missing from `costUsd`. Absent if none. */
  readonly unpricedCalls?: number;
}

/** A call that has happened. */
export interface Spending {
  readonly model: string;
  readonly label: string | undefined;
  readonly usage: Usage | undefined;
  readonly picoUsd: bigint | undefined;
  readonly estimated: boolean;
}

const NO_LABEL = '(unlabelled)';

/** A tracker's books. A child's entries also go into its parent's, which keeps no link back. */
export class Ledger {
  readonly byLabel = new Tally();
  readonly byModel = new Tally();
  readonly outbox: Outbox;
  readonly stack: BudgetStack;
  spentPicoUsd = 0n;
  readonly #lineage: readonly Ledger[];
  readonly #listeners: ReadonlySet<Listener | undefined>;

  constructor(budgets: readonly Budget[], onEvent: Listener | undefined, parent?: Ledger) {
    this.#lineage = [this, ...(parent ? parent.#lineage : [])];
    this.#listeners = new Set([onEvent, ...(parent ? parent.#listeners : [])]);
    this.outbox = parent?.outbox ?? new Outbox();
    const stacked = [...budgets, ...(parent?.stack.budgets ?? [])];
    this.stack = new BudgetStack(stacked, this.outbox, (event) => this.report(event));
  }

  /** Counts a call, and has `settle` charge the budgets for it. */
  enter(spending: Spending, settle: Settle = (picoUsd) => this.stack.spend(picoUsd)): void {
    const { model, label, usage, picoUsd, estimated } = spending;
    const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
    for (const ledger of this.#lineage) {
      ledger.spentPicoUsd += picoUsd ?? 0n;
      ledger.byLabel.add(label ?? NO_LABEL, tokens, picoUsd);
      ledger.byModel.add(model, tokens, picoUsd);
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
  }

  report(event: CostEvent): void {
    for (const listener of this.#listeners) emit(listener, event);
  }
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
