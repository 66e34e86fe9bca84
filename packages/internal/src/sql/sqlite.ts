import { mustBe } from '../arguments.js';
import { describeThrown } from '../describe-thrown.js';
import { sleep } from '../timers.js';
import { readProperty } from '../unknown-values.js';
import { type Database, query, type Transaction } from './database.js';
import { fileOpener, type SqliteDatabase } from './sqlite-file.js';
import type { SqlValue, Statement } from './statement.js';

export type { SqliteDatabase };

interface Prepared {
  /** `false` if better-sqlite3 or libsql would refuse `all`. */
  readonly reader?: boolean;
  all(...values: SqlValue[]): unknown[];
  run(...values: SqlValue[]): unknown;
}

/**
 * SQLite's own wait for a lock blocks the whole process, so it is kept short. The rest of a
 * request's time is spent in `#retry`, between turns of the event loop.
 */
const BUSY_TIMEOUT_MS = 20;
/** Another process is writing, or the application has a transaction open on its connection. */
const LOCKED = /\bis locked\b|within a transaction|inside a transaction/;
const MAX_PREPARED = 200;

/** A path or an open database, as a `Database` whose requests are carried out in order. */
export function sqliteDatabase(source: string | SqliteDatabase, timeoutMs: number): Database {
  if (typeof source === 'string') return new Sqlite(source, fileOpener(source), timeoutMs);
  if (['exec', 'prepare'].some((method) => typeof readProperty(source, method) !== 'function')) {
    const expected = 'a path, or a database of node:sqlite, bun:sqlite, better-sqlite3 or libsql';
    throw mustBe('database', expected, source);
  }
  return new Sqlite('SQLite', () => source, timeoutMs);
}

class Sqlite implements Database {
  readonly dialect = 'sqlite';
  readonly #name: string;
  readonly #open: () => SqliteDatabase;
  readonly #timeoutMs: number;
  readonly #prepared = new Map<string, Prepared>();
  #connection: SqliteDatabase | undefined;
  #isConfigured = false;
  #lastRequest: Promise<unknown> = Promise.resolve();
  /** When the lock was first found taken, for as long as no request has got past it. */
  #lockedSince: number | undefined;

  constructor(name: string, open: () => SqliteDatabase, timeoutMs: number) {
    this.#name = name;
    this.#open = open;
    this.#timeoutMs = timeoutMs;
  }

  read<Row>(statement: Statement): Promise<Row[]> {
    return this.#inTurn((connection) => this.#run(connection, statement) as Row[]);
  }

  write<Row>(statement: Statement): Promise<Row[]> {
    return this.transaction(() => query<Row>(statement));
  }

  transaction<Result>(steps: () => Transaction<Result>): Promise<Result> {
    return this.#inTurn((connection) => {
      // This fails inside a transaction of the application's, whose rollback would undo a claim.
      connection.exec('BEGIN IMMEDIATE');
      try {
        const running = steps();
        let step = running.next();
        while (!step.done) step = running.next(this.#run(connection, step.value));
        connection.exec('COMMIT');
        return step.value;
      } catch (error) {
        rollBack(connection);
        throw error;
      }
    });
  }

  #inTurn<Result>(work: (connection: SqliteDatabase) => Result): Promise<Result> {
    const askedAt = performance.now();
    const result = this.#lastRequest.then(() => this.#retry(work, askedAt));
    this.#lastRequest = result.catch(() => {});
    return result;
  }

  /** Gives up once the database has been locked for all of `timeoutMs` since it was asked. */
  async #retry<Result>(
    work: (connection: SqliteDatabase) => Result,
    askedAt: number,
  ): Promise<Result> {
    const isOverdue = (): boolean =>
      this.#lockedSince !== undefined &&
      performance.now() - Math.max(askedAt, this.#lockedSince) >= this.#timeoutMs;
    while (!isOverdue()) {
      try {
        const result = work(this.#connect());
        this.#lockedSince = undefined;
        return result;
      } catch (cause) {
        const message = describeThrown(cause);
        if (!LOCKED.test(message)) throw new Error(`${this.#name}: ${message}`, { cause });
        this.#lockedSince ??= performance.now();
        await sleep(1, undefined);
      }
    }
    throw new Error(`${this.#name}: database is locked, and has been for ${this.#timeoutMs} ms`);
  }

  #connect(): SqliteDatabase {
    this.#connection ??= this.#open();
    if (!this.#isConfigured) {
      // A longer timeout that the application has chosen is left as it is.
      const [busy] = (this.#connection.prepare('PRAGMA busy_timeout') as Prepared).all();
      if (!Number(readProperty(busy, 'timeout'))) {
        this.#connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      }
      this.#connection.exec('PRAGMA journal_mode = WAL');
      this.#connection.exec('PRAGMA synchronous = FULL');
      this.#isConfigured = true;
    }
    return this.#connection;
  }

  #run(connection: SqliteDatabase, { texts, values }: Statement): unknown[] {
    const text = texts.join('?');
    const prepared = this.#prepared.get(text) ?? (connection.prepare(text) as Prepared);
    if (this.#prepared.size >= MAX_PREPARED) this.#prepared.clear();
    this.#prepared.set(text, prepared);
    if (prepared.reader !== false) return prepared.all(...values);
    prepared.run(...values);
    return [];
  }
}

function rollBack(connection: SqliteDatabase): void {
  try {
    connection.exec('ROLLBACK');
  } catch {
    // After some errors, such as a full disk, SQLite has rolled back by itself.
  }
}
