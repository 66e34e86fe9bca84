const MAX_NAMES = 5000;

/** A table by name that stays small even when names are made from ids. */
export class NamedRows<Row> {
  readonly #rows = new Map<string, Row>();

  constructor(readonly create: () => Row) {}

  get(name: string): Row {
    const key = this.#rows.size < MAX_NAMES || this.#rows.has(name) ? name : '(other)';
    const row = this.#rows.get(key) ?? this.create();
    this.#rows.set(key, row);
    return row;
  }

  toObject<Result>(finish: (row: Row) => Result): Record<string, Result> {
    return Object.fromEntries(Array.from(this.#rows, ([name, row]) => [name, finish(row)]));
  }
}
