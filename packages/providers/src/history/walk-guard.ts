const MAX_DEPTH = 256;

/** A shared object is sent, and so counted, each time. The limit stops a tangle of them. */
const MAX_REVISITS = 100_000;

/** Lets a walk over any object graph end, and end without an error. */
export class WalkGuard {
  readonly #path: object[] = [];
  readonly #seen = new Set<object>();
  #revisits = 0;

  /** Runs `read`, unless `node` closes a cycle or lies too deep. A node that throws is skipped. */
  visit<Result>(node: object, read: () => Result): Result | undefined {
    if (this.#path.length >= MAX_DEPTH) return undefined;
    if (this.#seen.has(node) && (++this.#revisits > MAX_REVISITS || this.#path.includes(node))) {
      return undefined;
    }
    this.#seen.add(node);
    this.#path.push(node);
    try {
      return read();
    } catch {
      return undefined;
    } finally {
      this.#path.pop();
    }
  }
}
