import type { CircuitId } from '../store/gate-store.js';
import { circuitText } from '../store/ids.js';
import { Burst } from './burst.js';

/** The bursts that are under way. Calls mostly come one by one, and then no map is touched. */
export class Bursts {
  readonly #others = new Map<string, Burst>();
  #first: Burst | undefined;

  constructor(readonly limit: number) {}

  of(id: CircuitId): Burst {
    if (this.#first && isSame(this.#first.id, id)) return this.#first;
    if (!this.#first && this.#others.size === 0) {
      this.#first = new Burst(id, this.limit, this.#forgetFirst);
      return this.#first;
    }
    const key = circuitText(id.toolName, id);
    const burst =
      this.#others.get(key) ?? new Burst(id, this.limit, () => this.#others.delete(key));
    this.#others.set(key, burst);
    return burst;
  }

  readonly #forgetFirst = (): void => {
    this.#first = undefined;
  };
}

function isSame(a: CircuitId, b: CircuitId): boolean {
  return a.toolName === b.toolName && a.scope === b.scope && a.tenant === b.tenant;
}
