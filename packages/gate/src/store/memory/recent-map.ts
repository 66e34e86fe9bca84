const GENERATION_SIZE = 50_000;

interface MapLike<Key, Value> {
  readonly size: number;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
  delete(key: Key): unknown;
}

/**
 * Keeps the 50,000 to 100,000 entries that were used last. It drops a whole generation at a time,
 * since taking a Map's oldest entry again and again is slow in V8.
 */
export class RecentMap<Key, Value, Generation extends MapLike<Key, Value> = Map<Key, Value>> {
  private young: Generation;
  private old: Generation;

  constructor(readonly createGeneration: () => Generation) {
    this.young = createGeneration();
    this.old = createGeneration();
  }

  get generations(): Generation[] {
    return [this.young, this.old];
  }

  get(key: Key): Value | undefined {
    const young = this.young.get(key);
    if (young !== undefined) return young;
    const old = this.old.get(key);
    if (old !== undefined) this.set(key, old);
    return old;
  }

  set(key: Key, value: Value): void {
    this.old.delete(key);
    this.young.set(key, value);
    if (this.young.size < GENERATION_SIZE) return;
    this.old = this.young;
    this.young = this.createGeneration();
  }

  delete(key: Key): void {
    this.young.delete(key);
    this.old.delete(key);
  }
}
