const MAX_EXACT_VALUES = 2000;

/** Percentiles in bounded memory: exact for 2,000 distinct values, then to three digits. */
export class Durations {
  #counts = new Map<number, number>();
  #total = 0;
  #isExact = true;

  add(ms: number): void {
    this.#total++;
    this.#count(ms, 1);
    if (!this.#isExact || this.#counts.size <= MAX_EXACT_VALUES) return;
    const exact = this.#counts;
    this.#counts = new Map();
    this.#isExact = false;
    for (const [value, count] of exact) this.#count(value, count);
  }

  /** By nearest rank, so the answer is a duration that occurred. */
  percentile(percent: number): number | undefined {
    let remaining = Math.ceil((this.#total * percent) / 100);
    for (const [ms, count] of [...this.#counts].sort(([a], [b]) => a - b)) {
      remaining -= count;
      if (remaining <= 0) return ms;
    }
    return undefined;
  }

  #count(ms: number, count: number): void {
    const value = this.#isExact ? ms : Number(ms.toPrecision(3));
    this.#counts.set(value, (this.#counts.get(value) ?? 0) + count);
  }
}
