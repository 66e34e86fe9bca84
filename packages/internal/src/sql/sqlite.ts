import { mustBe } from '../arguments.js';
import { describeThrown } from '../describe-thrown.js';
import { sleep } from '../timers.js';
import { isPromiseLike, readProperty } from '../unknown-values.js';
import { type Database, query, type Transaction } from './database.js';
import { fileOpener, type OpenedDatabase, type SqliteDatabase } from './sqlite-file.js';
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
 * request's time is spent in `#drain`, between turns of the event loop.
 */
const BUSY_TIMEOUT_MS = 20;
/** Another process is writing, or the application has a transaction open on its connection. */
const LOCKED = /\bis locked\b|within a transaction|inside a transaction/;
const MAX_PREPARED = 200;
/** Bounds how long other processes wait for one transaction. */
const MAX_BATCH = 256;

interface Request {
  readonly steps: () => Transaction<unknown>;
  readonly writes: boolean;
  readonly askedAt: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A path or an open database, as a `Database` whose requests are carried out in order. */
export function sqliteDatabase(source: string | SqliteDatabase, timeoutMs: number): Database {
  if (typeof source === 'string') return new Sqlite(source, fileOpener(source), timeoutMs);
  if (['exec', 'prepare'].some((method) => typeof readProperty(source, method) !== 'function')) {
    const expected = 'a path, or a database of node:sqlite, bun:sqlite, better-sqlite3 or libsql';
    throw mustBe('database', expected, source);
  }
  return new Sqlite('SQLite', () => ({ connection: source, isDetached: () => false }), timeoutMs);
}

/** Requests that wait together share one commit, since the wait for the disk is most of their cost. */
class Sqlite implements Database {
  readonly dialect = 'sqlite';
  readonly #name: string;
  readonly #open: () => OpenedDatabase;
  readonly #timeoutMs: number;
  readonly #prepared = new Map<string, Prepared>();
  #opened: OpenedDatabase | undefined;
  #isConfigured = false;
  #hasShortWait = false;
  /** The first ones are being carried out. */
  readonly #queue: Request[] = [];
  /** When the lock was first found taken, for as long as no request has got past it. */
  #lockedSince: number | undefined;

  constructor(name: string, open: () => OpenedDatabase, timeoutMs: number) {
    this.#name = name;
    this.#open = open;
    this.#timeoutMs = timeoutMs;
  }

  read<Row>(statement: Statement): Promise<Row[]> {
    return this.#enqueue(() => query<Row>(statement), false);
  }

  write<Row>(statement: Statement): Promise<Row[]> {
    return this.transaction(() => query<Row>(statement));
  }

  transaction<Result>(steps: () => Transaction<Result>): Promise<Result> {
    return this.#enqueue(steps, true);
  }

  #enqueue<Result>(steps: () => Transaction<Result>, writes: boolean): Promise<Result> {
    return new Promise((resolve, reject) => {
      const request: Request = { steps, writes, askedAt: performance.now(), resolve, reject };
      if (this.#queue.push(request) === 1) queueMicrotask(() => void this.#drain());
    });
  }

  async #drain(): Promise<void> {
    let batchSize = MAX_BATCH;
    while (this.#queue.length > 0) {
      const batch = this.#queue.slice(0, batchSize);
      try {
        const results = this.#withConnection((connection) => this.#carryOut(connection, batch));
        this.#lockedSince = undefined;
        this.#queue.splice(0, batch.length);
        for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
      } catch (cause) {
        const message = describeThrown(cause);
        if (LOCKED.test(message)) {
          this.#lockedSince ??= performance.now();
          await sleep(1, undefined);
          this.#rejectOverdue(this.#lockedSince);
        } else if (batch.length > 1) {
          // One request must not fail the others, so each is tried alone.
          batchSize = 1;
        } else {
          this.#queue.shift()?.reject(new Error(`${this.#name}: ${message}`, { cause }));
        }
      }
    }
  }

  /** A request gives up once the database has been locked for all of `timeoutMs` since it was made. */
  #rejectOverdue(lockedSince: number): void {
    const latest = performance.now() - this.#timeoutMs;
    const count =
      this.#queue.findLastIndex(({ askedAt }) => Math.max(askedAt, lockedSince) <= latest) + 1;
    for (const { reject } of this.#queue.splice(0, count)) {
      reject(
        new Error(`${this.#name}: database is locked, and has been for ${this.#timeoutMs} ms`),
      );
    }
  }

  /** Gives each request's result, once all that they wrote is committed. */
  #carryOut(connection: SqliteDatabase, batch: readonly Request[]): unknown[] {
    const runAll = (): unknown[] =>
      batch.map(({ steps }) => {
        const running = steps();
        let step = running.next();
        while (!step.done) step = running.next(this.#run(connection, step.value));
        return step.value;
      });
    if (!batch.some(({ writes }) => writes)) return runAll();
    // This fails inside a transaction of the application's, whose rollback would undo a claim.
    connection.exec('BEGIN IMMEDIATE');
    try {
      const results = runAll();
      connection.exec('COMMIT');
      return results;
    } catch (error) {
      rollBack(connection);
      throw error;
    }
  }

  #withConnection<Result>(work: (connection: SqliteDatabase) => Result): Result {
    this.#opened ??= this.#open();
    const { connection, isDetached } = this.#opened;
    // SQLite would go on writing to the old file, where no other process and no restart looks.
    if (isDetached()) throw new Error('the file was deleted or replaced while it was open');
    // The application's own timeout is put back afterwards. better-sqlite3's default is 5 seconds.
    const ownMs = this.#hasShortWait ? BUSY_TIMEOUT_MS : busyTimeoutOf(connection);
    if (ownMs !== BUSY_TIMEOUT_MS) connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    this.#hasShortWait = !(ownMs > BUSY_TIMEOUT_MS);
    try {
      if (!this.#isConfigured) {
        connection.exec('PRAGMA journal_mode = WAL');
        connection.exec('PRAGMA synchronous = FULL');
        this.#isConfigured = true;
      }
      return work(connection);
    } finally {
      if (!this.#hasShortWait) connection.exec(`PRAGMA busy_timeout = ${ownMs}`);
    }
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

function busyTimeoutOf(connection: SqliteDatabase): number {
  const prepared = connection.prepare('PRAGMA busy_timeout');
  if (isPromiseLike(prepared)) {
    Promise.resolve(prepared).catch(() => {});
    throw new Error("the driver must be synchronous, as 'libsql' is and 'libsql/promise' is not");
  }
  const [row] = (prepared as Prepared).all();
  return Number(readProperty(row, 'timeout') ?? readProperty(row, '0'));
}

function rollBack(connection: SqliteDatabase): void {
  try {
    connection.exec('ROLLBACK');
  } catch {
    // After some errors, such as a full disk, SQLite has rolled back by itself.
  }
}
