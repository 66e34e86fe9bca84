import type { Owner } from '../gate-store.js';
import { OwnedMap } from './owned-map.js';

const GENERATION_SIZE = 50_000;

/**
 * Keeps the 50,000 to 100,000 entries that were used last. It drops a whole generation at a time,
 * since taking a Map's oldest entry again and again is slow in V8.
 */
export class RecentMap<Value> {
  #young = new OwnedMap<Value>();
  #old = new OwnedMap<Value>();

  get(owner: Owner, name: string): Value | undefined {
    const young = this.#young.get(owner, name);
    if (young !== undefined) return young;
    const old = this.#old.get(owner, name);
    if (old !== undefined) this.set(owner, name, old);
    return old;
  }

  set(owner: Owner, name: string, value: Value): void {
    this.#old.delete(owner, name);
    this.#young.set(owner, name, value);
    if (this.#young.size < GENERATION_SIZE) return;
    this.#old = this.#young;
    this.#young = new OwnedMap();
  }

  delete(owner: Owner, name: string): void {
    this.#young.delete(owner, name);
    this.#old.delete(owner, name);
  }

  deleteOwner(owner: Owner): void {
    this.#young.deleteOwner(owner);
    this.#old.deleteOwner(owner);
  }

  deleteName(name: string): void {
    this.#young.deleteName(name);
    this.#old.deleteName(name);
  }
}
