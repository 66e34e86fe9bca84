import { type Database, NOW, query } from '@agentrig/internal/sql/database';
import { raw, type Statement, sql } from '@agentrig/internal/sql/statement';
import { sweeper } from './sweeper.js';

/** A row that has not expired. */
export interface Entry<State> {
  readonly state: State;
  readonly expiresAt: number;
}

/** A verb's answer, and what becomes of the row. Without `next` it stays, and `null` deletes it. */
export interface Decision<State, Answer> {
  readonly answer: Answer;
  readonly next?: Entry<State> | null | undefined;
}

/** Decides from a row and the database's time. It may be asked again, so it must have no effect. */
type Decide<State, Answer> = (
  entry: Entry<State> | undefined,
  now: number,
) => Decision<State, Answer>;

/** `state` and `expiry` are `null` if there is no row, or if it has expired. */
interface Reading {
  readonly now: unknown;
  readonly state: string | null;
  readonly expiry: unknown;
}

/** A table of small states that expire, kept as JSON and changed atomically by plain functions. */
export class StateTable<State> {
  readonly #database: Database;
  readonly #table: Statement;
  readonly #sweep: () => void;

  constructor(database: Database, table: Statement) {
    this.#database = database;
    this.#table = table;
    this.#sweep = sweeper(database, table);
  }

  /**
   * Reads the row, and writes only if the decision changes it and nobody else has. That needs no
   * lock. The loser of a race does take one, so that many writers of one row each retry just once.
   */
  async change<Answer>(id: string, decide: Decide<State, Answer>): Promise<Answer> {
    const database = this.#database;
    const plan = (readings: Reading[]) => this.#plan(id, readings[0] as Reading, decide);

    const first = plan(await database.read(this.#select(id, '')));
    if (!first.write) return first.answer;
    const written = await database.write(first.write);
    this.#sweep();
    if (written.length > 0) return first.answer;

    const lockingSelect = this.#select(id, database.dialect === 'postgres' ? 'FOR UPDATE' : '');
    return database.transaction(function* () {
      // A row that does not exist cannot be locked, so its insert may still lose.
      for (;;) {
        const { answer, write } = plan(yield* query<Reading>(lockingSelect));
        if (!write || (yield* query(write)).length > 0) return answer;
      }
    });
  }

  #select(id: string, lock: string): Statement {
    const now = NOW[this.#database.dialect];
    return sql`SELECT now, state, expires_at AS expiry FROM (SELECT ${now} AS now) AS clock
      LEFT JOIN (SELECT state, expires_at FROM ${this.#table} WHERE id = ${id} ${raw(lock)}) AS entry
      ON expires_at > now`;
  }

  /** The answer, and a statement that gives a row if it could carry out the decision. */
  #plan<Answer>(
    id: string,
    { now, state, expiry }: Reading,
    decide: Decide<State, Answer>,
  ): { readonly answer: Answer; readonly write?: Statement } {
    const table = this.#table;
    const entry = state ? { state: JSON.parse(state), expiresAt: Number(expiry) } : undefined;
    const { answer, next } = decide(entry, Number(now));
    if (next === undefined) return { answer };

    const unchanged = sql`id = ${id} AND state = ${state} AND expires_at = ${Number(expiry)}`;
    if (next === null) {
      return { answer, write: sql`DELETE FROM ${table} WHERE ${unchanged} RETURNING id` };
    }
    const json = JSON.stringify(next.state);
    const write = entry
      ? sql`UPDATE ${table} SET state = ${json}, expires_at = ${next.expiresAt}
          WHERE ${unchanged} RETURNING id`
      : sql`INSERT INTO ${table} AS standing (id, state, expires_at)
          VALUES (${id}, ${json}, ${next.expiresAt})
          ON CONFLICT (id) DO UPDATE SET state = excluded.state, expires_at = excluded.expires_at
          WHERE standing.expires_at <= ${Number(now)} RETURNING id`;
    return { answer, write };
  }
}
