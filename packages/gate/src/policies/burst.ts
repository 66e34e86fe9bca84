const PATIENCE_MS = 1_000;

/** What a call showed about its tool, if anything. */
export type Verdict = 'success' | 'failure' | undefined;

/**
 * The overlapping calls on one circuit in this process. A breaker learns only from calls that have
 * ended, so without a limit a hundred simultaneous calls would all reach a failing service.
 */
export class Burst {
  #members = 0;
  #running = 0;
  #allowance: number;
  #news: { readonly arrival: Promise<void>; announce(): void } | undefined;

  constructor(
    readonly limit: number,
    readonly onEnd: () => void,
  ) {
    this.#allowance = limit;
  }

  join(): void {
    this.#members++;
  }

  tryStart(): boolean {
    if (this.#running >= this.#allowance) return false;
    this.#running++;
    return true;
  }

  /**
   * Resolves after a success, or when all running calls have ended. Those may be waiting for the
   * calls that are held, so the allowance also doubles after each second without news.
   */
  news(): Promise<void> {
    if (this.#news) return this.#news.arrival;
    let announce = (): void => {};
    const arrival = new Promise<void>((resolve) => {
      const timer = setTimeout(() => {
        this.#allowance = Math.max(this.#allowance, this.#running) * 2;
        announce();
      }, PATIENCE_MS);
      announce = () => {
        clearTimeout(timer);
        this.#news = undefined;
        resolve();
      };
    });
    this.#news = { arrival, announce };
    return arrival;
  }

  /** For a call that started. A success lifts the limit, and a failure brings it back. */
  finish(verdict: Verdict): void {
    this.#running--;
    if (verdict === 'success') this.#allowance = Number.POSITIVE_INFINITY;
    if (verdict === 'failure') this.#allowance = this.limit;
    if (verdict === 'success' || this.#running === 0) this.#news?.announce();
    this.leave();
  }

  /** For a call that joined and never started. */
  leave(): void {
    if (--this.#members > 0) return;
    this.#news?.announce();
    this.onEnd();
  }
}
