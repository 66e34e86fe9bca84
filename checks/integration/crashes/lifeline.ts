/** Where an attempt is to stop, and how far the attempts before it have come. */
export interface Course {
  /** Such as `after effect refund #1`. Without one, the attempt is not stopped. */
  readonly stopAt: string | undefined;
  /** The points that have been passed, in order. */
  readonly passed: readonly string[];
}

export const NO_STOP: Course = { stopAt: undefined, passed: [] };

/**
 * All that an attempt does outside its own memory crosses its lifeline, which names a point before
 * and after each action. Once the lifeline is cut, no action starts and no answer comes back. So
 * to everything else the attempt is as dead as a killed process, and its cleanup achieves nothing.
 */
export class Lifeline {
  readonly passed: string[];
  /** Of those that this attempt has passed, one pair for each action. */
  readonly points: string[] = [];
  readonly #stopAt: string | undefined;
  readonly #onStop: (lifeline: Lifeline) => void;
  readonly #inFlight = new Set<Promise<unknown>>();
  #isCut = false;

  constructor({ stopAt, passed }: Course, onStop: (lifeline: Lifeline) => void) {
    this.passed = [...passed];
    this.#stopAt = stopAt;
    this.#onStop = onStop;
  }

  /**
   * An action has several names if it does several things in one commit, and none if it only reads.
   * It stops at any of them, since another attempt may group those things differently.
   */
  async cross<Value>(names: readonly string[], act: () => Value): Promise<Awaited<Value>> {
    const numbers = names.map((name) => this.#pass(`before ${name}`));
    const main = names.length > 0 ? [`${names.at(-1)} #${numbers.at(-1)}`] : [];
    this.points.push(...main.flatMap((name) => [`before ${name}`, `after ${name}`]));
    if (this.#isCut) return never();
    const action = (async () => act())();
    const settled = Promise.allSettled([action]);
    this.#inFlight.add(settled);
    await settled;
    this.#inFlight.delete(settled);
    for (const [index, name] of names.entries()) this.#pass(`after ${name}`, numbers[index]);
    return this.#isCut ? never() : await action;
  }

  /** A point in the middle of an action. */
  async during(name: string): Promise<void> {
    const point = `during ${name}`;
    this.points.push(`${point} #${this.#pass(point)}`);
    if (this.#isCut) await never();
  }

  /** Resolves when the actions that had already been sent have arrived, as they may after a kill. */
  async cut(): Promise<void> {
    this.#isCut = true;
    await Promise.all(this.#inFlight);
  }

  #pass(name: string, number = this.#timesPassed(name) + 1): number {
    if (this.#isCut) return number;
    const point = `${name} #${number}`;
    this.passed.push(point);
    if (point === this.#stopAt) this.#onStop(this);
    return number;
  }

  #timesPassed(name: string): number {
    return this.passed.filter((point) => point.startsWith(`${name} #`)).length;
  }
}

/** A new promise each time, since a shared one would keep every dead attempt in memory. */
export function never(): Promise<never> {
  return new Promise(() => {});
}
