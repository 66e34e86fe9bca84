import type {
  BudgetBalance,
  BudgetCharge,
  BudgetPeriod,
  BudgetReading,
  BudgetStore,
} from './budget-store.js';
import { leftOf } from './pico-usd.js';

const DAY_MS = 86_400_000;

/** Counts one budget. It answers at once, so no other call can come between two of its budgets. */
export class MemoryBudgetStore implements BudgetStore {
  readonly #period: BudgetPeriod | undefined;
  readonly #holds = new Map<string, { readonly picoUsd: bigint; readonly window: number }>();
  #window = Number.NEGATIVE_INFINITY;
  #spent = 0n;
  #held = 0n;
  #hasWarned = false;

  constructor(period: BudgetPeriod | undefined) {
    this.#period = period;
  }

  reserve({ id, picoUsd, budgets }: BudgetCharge): BudgetReading | undefined {
    const balance = this.status();
    const used = this.#spent + this.#held;
    const index = budgets.findIndex(({ limitPicoUsd }) => picoUsd > leftOf(limitPicoUsd, used));
    if (index >= 0) return { index, ...balance };
    this.#holds.set(id, { picoUsd, window: this.#window });
    this.#held += picoUsd;
    return undefined;
  }

  settle({ id, picoUsd, budgets }: BudgetCharge): readonly BudgetReading[] {
    this.#rollOver();
    const hold = this.#holds.get(id);
    this.#holds.delete(id);
    // A call belongs to the period that let it through.
    if (hold && hold.window !== this.#window) return [];
    this.#held -= hold?.picoUsd ?? 0n;
    this.#spent += picoUsd;
    const index = budgets.findIndex(({ warnAtPicoUsd }) => this.#spent >= warnAtPicoUsd);
    if (index < 0 || picoUsd === 0n || this.#hasWarned) return [];
    this.#hasWarned = true;
    return [{ index, ...this.status() }];
  }

  status(): BudgetBalance {
    this.#rollOver();
    return { spentPicoUsd: this.#spent, heldPicoUsd: this.#held };
  }

  /** Only forwards: a clock that is set back must not hand out a period twice. */
  #rollOver(): void {
    const window = currentWindow(this.#period);
    if (window <= this.#window) return;
    this.#window = window;
    this.#spent = 0n;
    this.#held = 0n;
    this.#hasWarned = false;
  }
}

function currentWindow(period: BudgetPeriod | undefined): number {
  if (period === undefined) return 0;
  if (period === 'day') return Math.floor(Date.now() / DAY_MS);
  const now = new Date();
  return now.getUTCFullYear() * 12 + now.getUTCMonth();
}
