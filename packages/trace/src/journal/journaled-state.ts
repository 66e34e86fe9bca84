import type { Entry } from './entries.js';

/** Small values that a run carries from one attempt to the next. Changes go out with its next commit. */
export class JournaledState {
  readonly #values = new Map<string, unknown>();
  readonly #changed = new Set<string>();
  readonly #followed = new Map<string, () => unknown>();

  constructor(past: readonly Entry[]) {
    for (const entry of past) {
      if (entry.type !== 'state') continue;
      for (const [key, value] of entry.changes) this.#values.set(key, value);
    }
  }

  /** Gives `undefined` if no attempt has set it. */
  get(key: string): unknown {
    return this.#values.get(key);
  }

  /** The value is plain JSON, and must not be changed afterwards. */
  set(key: string, value: unknown): void {
    if (value === this.#values.get(key)) return;
    this.#values.set(key, value);
    this.#changed.add(key);
  }

  /** Sets the key to what `read` gives at each commit. */
  follow(key: string, read: () => unknown): void {
    this.#followed.set(key, read);
  }

  /** The entry for what has changed since the last one, if anything has. */
  takeChanges(): Entry | undefined {
    for (const [key, read] of this.#followed) this.set(key, read());
    const changes = [...this.#changed].map((key) => [key, this.#values.get(key)] as const);
    this.#changed.clear();
    return changes.length > 0 ? { type: 'state', changes } : undefined;
  }
}
