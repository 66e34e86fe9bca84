const MIN_GAP_MS = 50;
const MAX_GAP_MS = 2000;

/** After a pause the rate doubles this often, until the gap is too small to matter. */
const DOUBLING_MS = 3000;

/** Pauses all callers, then lets them go one by one, ever faster. */
export class Pacer {
  pausedUntil = 0;
  #firstGapMs = 0;
  #nextAt = 0;

  /** Resumes at half the rate that led to the pause. */
  pause(ms: number): void {
    // Requests in flight fail together, and must halve the rate only once.
    if (performance.now() >= this.pausedUntil) {
      this.#firstGapMs = Math.min(MAX_GAP_MS, Math.max(MIN_GAP_MS, 2 * this.#gapMs()));
    }
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + ms);
  }

  readyAt(): number {
    return Math.max(this.pausedUntil, this.#nextAt);
  }

  use(): void {
    this.#nextAt = performance.now() + Math.floor(this.#gapMs());
  }

  #gapMs(): number {
    return this.#firstGapMs / 2 ** ((performance.now() - this.pausedUntil) / DOUBLING_MS);
  }
}

const MINUTE_MS = 60_000;

/** A limit over any 60 seconds. A token bucket would let twice the limit through after a lull. */
export class MinuteWindow {
  readonly #uses = new Set<{ readonly expiresAt: number; readonly amount: number }>();
  readonly #limit: number;
  #used = 0;

  constructor(limit = Infinity) {
    this.#limit = limit;
  }

  /** When `amount` will fit. */
  readyAt(amount: number): number {
    let excess = this.#used + amount - this.#limit;
    let readyAt = 0;
    for (const use of this.#uses) {
      if (use.expiresAt <= performance.now()) {
        this.#uses.delete(use);
        this.#used -= use.amount;
      } else if (excess > 0) readyAt = use.expiresAt;
      else break;
      excess -= use.amount;
    }
    return readyAt;
  }

  use(amount: number): void {
    if (this.#limit === Infinity) return;
    this.#uses.add({ expiresAt: performance.now() + MINUTE_MS, amount });
    this.#used += amount;
  }
}

/** Lets a quiet service retry at all. */
const RESERVE = 10;

/** Savings fade this fast, or a calm hour would pay for a storm of retries. Debts fade likewise. */
const MEMORY_MS = 10_000;

/** Holds retries to a share of recent calls. */
export class RetryBudget {
  #balance = RESERVE;
  #updatedAt = performance.now();

  deposit(amount: number): void {
    const kept = Math.exp((this.#updatedAt - performance.now()) / MEMORY_MS);
    this.#balance = RESERVE + (this.#balance - RESERVE) * kept + amount;
    this.#updatedAt = performance.now();
  }

  withdraw(): boolean {
    this.deposit(0);
    if (this.#balance < 1) return false;
    this.#balance--;
    return true;
  }
}
