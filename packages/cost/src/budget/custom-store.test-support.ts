import type {
  BudgetBalance,
  BudgetCharge,
  BudgetReading,
  BudgetStore,
  BudgetTerms,
} from '@agentrig/cost';

interface Entry {
  readonly accounts: readonly string[];
  readonly picoUsd: bigint;
  /** When the entry starts to count as spent. A settled one counts at once. */
  readonly spentAt: number;
  readonly isSettled: boolean;
}

/** A budget store written from the public types alone: one entry for each charge, summed on demand. */
export class CustomStore implements BudgetStore {
  protected readonly entries = new Map<string, Entry>();
  protected readonly warned = new Set<string>();
  readonly #holdTtlMs: number;

  constructor({ holdTtlMs = 900_000 } = {}) {
    this.#holdTtlMs = holdTtlMs;
  }

  async reserve(charge: BudgetCharge): Promise<BudgetReading | undefined> {
    if (this.entries.has(charge.id)) return undefined;
    const refusal = this.findRefusal(charge);
    if (!refusal) this.hold(charge);
    return refusal;
  }

  async settle({ id, picoUsd, budgets }: BudgetCharge): Promise<BudgetReading[]> {
    const earlier = this.entries.get(id);
    if (earlier?.isSettled) return [];
    const accounts = earlier?.accounts ?? budgets.map(accountOf);
    this.entries.set(id, { accounts, picoUsd, spentAt: 0, isSettled: true });
    return budgets.flatMap((budget, index) => {
      const balance = this.balanceOf(budget);
      const isDue = picoUsd > 0n && balance.spentPicoUsd >= budget.warnAtPicoUsd;
      if (!isDue || this.warned.has(accountOf(budget))) return [];
      this.warned.add(accountOf(budget));
      return [{ index, ...balance }];
    });
  }

  async status(budget: BudgetTerms): Promise<BudgetBalance> {
    return this.balanceOf(budget);
  }

  protected findRefusal({ picoUsd, budgets }: BudgetCharge): BudgetReading | undefined {
    if (picoUsd === 0n) return undefined;
    for (const [index, budget] of budgets.entries()) {
      const balance = this.balanceOf(budget);
      const used = balance.spentPicoUsd + balance.heldPicoUsd;
      if (used + picoUsd > budget.limitPicoUsd) return { index, ...balance };
    }
    return undefined;
  }

  protected hold({ id, picoUsd, budgets }: BudgetCharge): void {
    const spentAt = Date.now() + this.#holdTtlMs;
    this.entries.set(id, { accounts: budgets.map(accountOf), picoUsd, spentAt, isSettled: false });
  }

  protected balanceOf(budget: BudgetTerms): BudgetBalance {
    const [account, now] = [accountOf(budget), Date.now()];
    const balance = { spentPicoUsd: 0n, heldPicoUsd: 0n };
    for (const { accounts, picoUsd, spentAt } of this.entries.values()) {
      if (!accounts.includes(account)) continue;
      balance[spentAt <= now ? 'spentPicoUsd' : 'heldPicoUsd'] += picoUsd;
    }
    return balance;
  }
}

function accountOf({ key, period }: BudgetTerms): string {
  const dateLength = period && { day: 'YYYY-MM-DD'.length, month: 'YYYY-MM'.length }[period];
  return `${new Date().toISOString().slice(0, dateLength ?? 0)}:${key}`;
}
