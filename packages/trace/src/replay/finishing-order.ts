import type { RecordedCall } from './recording.js';

// These count turns of the microtask queue. A timer would be a wait, and fake timers would hang it.
/** How long a call that finished earlier may take to be made. */
const MAX_WAIT_TURNS = 1000;
/** How long the program gets to act on one outcome before the next arrives. */
const TURNS_BETWEEN_OUTCOMES = 100;

/**
 * Lets parallel calls finish in the order in which they did when recorded. A program may depend on
 * it, by racing them or by appending each result to its messages as it arrives.
 */
export class FinishingOrder {
  readonly #places: ReadonlyMap<RecordedCall, number>;
  readonly #waiting = new Map<number, () => void>();
  #next = 0;
  #isReleasing = false;

  constructor(calls: readonly RecordedCall[]) {
    const endOf = ({ endSeq }: RecordedCall): number => endSeq ?? Number.MAX_SAFE_INTEGER;
    const ordered = calls.filter(({ chunks }) => !chunks).sort((a, b) => endOf(a) - endOf(b));
    this.#places = new Map(ordered.map((call, place) => [call, place]));
  }

  /** Resolves when the calls that finished earlier have, or have not been made in time. */
  async turnOf(call: RecordedCall): Promise<void> {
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
