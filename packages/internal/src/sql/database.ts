// What the SQL stores need of SQLite and of PostgreSQL, so that each is written once for both.

import { raw, type Statement } from './statement.js';

export type Dialect = 'sqlite' | 'postgres';

/**
 * The steps of a transaction. It is a generator because SQLite's must run without a pause: another
 * user of the connection could otherwise end up inside it. It may be run again, so it must have no
 * effect besides its statements.
 */
export type Transaction<Result> = Generator<Statement, Result, unknown[]>;

/**
 * A database whose failures are rejections. Drivers differ in how they give a `BIGINT`, and may
 * rename columns, so name each in one lowercase word, and read it with `Number` or cast it to text.
 */
export interface Database {
  readonly dialect: Dialect;
  /** Runs a statement that changes nothing. */
  read<Row>(statement: Statement): Promise<Row[]>;
  /** Runs a statement, and resolves once it is committed. */
  write<Row>(statement: Statement): Promise<Row[]>;
  /** Commits all of the steps or none. On PostgreSQL they run as READ COMMITTED. */
  transaction<Result>(steps: () => Transaction<Result>): Promise<Result>;
}

/** One step of a transaction: `const [row] = yield* query<Row>(statement)`. */
export function* query<Row>(statement: Statement): Transaction<Row[]> {
  return (yield statement) as Row[];
}

/** Ends a `SELECT` whose rows the transaction will change. SQLite's has the only write lock anyway. */
export const FOR_UPDATE: Readonly<Record<Dialect, Statement>> = {
  sqlite: /* @__PURE__ */ raw(''),
  postgres: /* @__PURE__ */ raw('FOR UPDATE'),
};

/** The database's own time, in whole milliseconds since 1970. It is fixed within a statement. */
export const NOW: Readonly<Record<Dialect, Statement>> = {
  sqlite: /* @__PURE__ */ raw("CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)"),
  postgres: /* @__PURE__ */ raw(
    'CAST(floor(extract(epoch FROM statement_timestamp()) * 1000) AS BIGINT)',
  ),
};
