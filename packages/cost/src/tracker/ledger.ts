import { emit } from '@agentrig/internal/emit';
import type { Usage } from '@agentrig/providers';
import type { Budget } from '../budget/budget.js';
import { BudgetStack, type Settle } from '../budget/budget-stack.js';
import { Outbox } from '../budget/outbox.js';
import { toUsd } from '../budget/pico-usd.js';
import type { CostEvent } from './cost-event.js';
import { Tally } from './tally.js';

type Listener = (event: CostEvent) => unknown;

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
