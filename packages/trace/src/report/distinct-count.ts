import { hash } from '../hash.js';

/** Counts distinct ids by their 53-bit hashes, at a tenth of the memory of a set of strings. */
export class DistinctCount {
  #hashes = new Float64Array(64);
  #length = 0;
  #previous: string | undefined;

  add(id: string): void {
    if (id === this.#previous) return;
    this.#previous = id;
    if (this.#length === this.#hashes.length && this.count() > this.#hashes.length / 2) {
      const larger = new Float64Array(this.#hashes.length * 2);
      larger.set(this.#hashes);
      this.#hashes = larger;
    }
    this.#hashes[this.#length++] = hash(id);
  }

  count(): number {
    const sorted = this.#hashes.subarray(0, this.#length).sort();
    this.#length = 0;
    for (const value of sorted) {
      if (value !== sorted[this.#length - 1]) sorted[this.#length++] = value;
    }
    return this.#length;
  }
}
