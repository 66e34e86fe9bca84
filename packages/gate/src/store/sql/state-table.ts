import { type Database, NOW, query } from '@agentrig/internal/sql/database';
import { type Statement, sql } from '@agentrig/internal/sql/statement';
import { sweeper } from './sweeper.js';

/** A row that has not expired. */
interface Entry<State> {
  readonly state: State;
  readonly expiresAt: number;
  /** The database's time when the row was read. */
  readonly now: number;
}

/** A row's new state, and how long it is to be kept. */
export interface Next<State> {
  readonly state: State;
  /** Without it, the row keeps its expiry. */
  readonly ttlMs?: number;
}

/**
 * Gives a verb's answer, and what becomes of the row: without `next` it stays as it is, and `null`
 * deletes it. It may be asked again, so it must have no effect.
 */
type Decide<State, Answer> = (entry: Entry<State> | undefined) => {
  readonly answer: Answer;
  readonly next?: Next<State> | null | undefined;
};

interface Row {
  readonly state: string;
  readonly expiry: unknown;
  readonly now: unknown;
}

/** A table of small states that expire, kept as JSON and changed atomically by plain functions. */
export class StateTable<State> {
  readonly #database: Database;
  readonly #table: Statement;
  readonly #now: Statement;
  readonly #sweep: () => void;

  constructor(database: Database, table: Statement) {
    this.#database = database;
    this.#table = table;
    this.#now = NOW[database.dialect];
    this.#sweep = sweeper(database, table);
  }

  /**
   * Reads the row, and writes only if the decision changes it and nobody else has. That needs no
   * lock. The loser of a race does take one, or each of many writers would have to retry for all
   * of the others.
   */
  async change<Answer>(id: string, decide: Decide<State, Answer>): Promise<Answer> {
    const database = this.#database;
    const plan = ([row]: Row[]) => this.#plan(id, row, decide);
    const select = sql`SELECT state, expires_at AS expiry, ${this.#now} AS now FROM ${this.#table}
      WHERE id = ${id}`;

    const first = plan(await database.read(select));
    if (!first.write) return first.answer;
    const written = await database.write(first.write);
    this.#sweep();
    if (written.length > 0) return first.answer;

    const lockingSelect = database.dialect === 'postgres' ? sql`${select} FOR UPDATE` : select;
    return database.transaction(function* () {
      // A row that does not exist cannot be locked, so its insert may still lose.
      for (;;) {
        const { answer, write } = plan(yield* query<Row>(lockingSelect));
        if (!write || (yield* query(write)).length > 0) return answer;
      }
    });
  }

  /** The answer, and a statement that gives a row if it could carry out the decision. */
  #plan<Answer>(
    id: string,
    row: Row | undefined,
    decide: Decide<State, Answer>,
  ): { readonly answer: Answer; readonly write?: Statement } {
    const { answer, next } = decide(row && toEntry(row));
    if (next === undefined) return { answer };
    const write = row ? this.#replace(id, row, next) : next && this.#insert(id, next);
    return write ? { answer, write: sql`${write} RETURNING id` } : { answer };
  }

  #insert(id: string, { state, ttlMs = 0 }: Next<State>): Statement {
    return sql`INSERT INTO ${this.#table} (id, state, expires_at)
      VALUES (${id}, ${JSON.stringify(state)}, ${this.#now} + ${ttlMs}) ON CONFLICT (id) DO NOTHING`;
  }

  #replace(id: string, row: Row, next: Next<State> | null): Statement {
    const expiresAt = Number(row.expiry);
    const unchanged = sql`id = ${id} AND state = ${row.state} AND expires_at = ${expiresAt}`;
    if (!next) return sql`DELETE FROM ${this.#table} WHERE ${unchanged}`;
    const newExpiry = next.ttlMs === undefined ? expiresAt : Number(row.now) + next.ttlMs;
    return sql`UPDATE ${this.#table} SET state = ${JSON.stringify(next.state)},
      expires_at = ${newExpiry} WHERE ${unchanged}`;
  }
}

function toEntry<State>(row: Row): Entry<State> | undefined {
  const [expiresAt, now] = [Number(row.expiry), Number(row.now)];
  return expiresAt > now ? { state: JSON.parse(row.state), expiresAt, now } : undefined;
}
