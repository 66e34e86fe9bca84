// These count turns of the microtask queue. A timer would be a wait, and fake timers would hang it.
/** How long a call that finished earlier may take to be made. */
const MAX_WAIT_TURNS = 1000;
/** How long the program gets to act on one outcome before the next arrives. */
const TURNS_BETWEEN_OUTCOMES = 100;

/**
 * Lets parallel calls finish in the order in which they did before. A program may depend on
 * it, by racing them or by appending each result to its messages as it arrives.
 */
export class FinishingOrder<Call> {
  readonly #places: ReadonlyMap<Call, number>;
  readonly #waiting = new Map<number, () => void>();
  #next = 0;
  #isReleasing = false;

  /** `endOf` tells when a call finished, in any unit. */
  constructor(calls: readonly Call[], endOf: (call: Call) => number) {
    const ordered = [...calls].sort((a, b) => endOf(a) - endOf(b));
    this.#places = new Map(ordered.map((call, place) => [call, place]));
  }

  /** Resolves when the calls that finished earlier have, or have not been made in time. */
  async turnOf(call: Call): Promise<void> {
    const place = this.#places.get(call);
    if (place === undefined || place < this.#next) return;
    const turn = new Promise<void>((resolve) => this.#waiting.set(place, resolve));
    if (!this.#isReleasing) void this.#releaseAll();
    await turn;
  }

  async #releaseAll(): Promise<void> {
    this.#isReleasing = true;
    while (this.#waiting.size > 0) {
      await idle(MAX_WAIT_TURNS, () => this.#waiting.has(this.#next));
      while (!this.#waiting.has(this.#next)) this.#next++;
      this.#waiting.get(this.#next)?.();
      this.#waiting.delete(this.#next++);
      await idle(TURNS_BETWEEN_OUTCOMES, () => this.#waiting.size === 0);
    }
    this.#isReleasing = false;
  }
}

async function idle(turns: number, isOver: () => boolean): Promise<void> {
  for (let turn = 0; turn < turns && !isOver(); turn++) await undefined;
}
