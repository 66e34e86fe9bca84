// No state outlives a transaction and no statement is named, so that a pooler such as PgBouncer may
// hand each transaction another connection.

import { invalidArgument } from '../arguments.js';
import { MAX_TIMER_MS } from '../timers.js';
import { Turns } from '../turns.js';
import { readProperty } from '../unknown-values.js';
import type { Database, Transaction } from './database.js';
import { raw, type Statement } from './statement.js';

/** A `Pool` of the `pg` package, or a client of the `postgres` package. */
export type PostgresClient = PgPool | PostgresJs;

interface PgPool {
  readonly totalCount: number;
  connect(): Promise<PgConnection>;
  query(text: string, values: unknown[]): Promise<{ readonly rows: unknown[] }>;
}

interface PgConnection extends Pick<PgPool, 'query'> {
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
  release(destroy?: boolean): void;
}

interface PostgresJs {
  reserve(): Promise<PostgresJsQueries & { release(): void }>;
  begin(options: string, work: (sql: PostgresJsQueries) => Promise<unknown>): Promise<unknown>;
}

interface PostgresJsQueries {
  unsafe(text: string, values: never[]): PromiseLike<readonly unknown[]>;
}

type Run = (statement: Statement) => Promise<unknown[]>;

/** What the two drivers do differently. */
interface Driver {
  readonly run: Run;
  transaction<Result>(work: (run: Run) => Promise<Result>): Promise<Result>;
}

const ISOLATION = 'ISOLATION LEVEL READ COMMITTED';
/** A serialization failure and a deadlock. Each has changed nothing, and may pass the next time. */
const CONFLICTS = ['40001', '40P01'];
/** A process that freezes inside a transaction holds its row locks for no longer than this. */
const IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '10s'";
/** The `postgres` package prints notices, such as that a table already exists. */
const NO_NOTICES = 'SET LOCAL client_min_messages = warning';

/**
 * A user's client as a `Database`. It sets no time limit, so that a late answer is still heard.
 *
 * @param lockTimeoutMs Makes the server fail a transaction that waits this long for a lock, so that
 * those that a store has given up on do not fill the user's pool.
 */
export function postgresDatabase(
  client: PostgresClient,
  lockTimeoutMs: number = Number.POSITIVE_INFINITY,
): Database {
  const lockLimit = `SET LOCAL lock_timeout = ${Math.ceil(lockTimeoutMs)}`;
  const settings = [NO_NOTICES, IDLE_LIMIT, ...(lockTimeoutMs > MAX_TIMER_MS ? [] : [lockLimit])];
  const driver = driverFor(client, settings.join('; '));

  function transaction<Result>(steps: () => Transaction<Result>): Promise<Result> {
    return driver.transaction(async (run) => {
      const running = steps();
      let step = running.next();
      while (!step.done) step = running.next(await run(step.value));
      return step.value;
    });
  }

  /** On its own a statement has the database's default isolation level, which may be stricter. */
  async function runAlone<Row>(statement: Statement): Promise<Row[]> {
    const rows = await driver.run(statement).catch((error) => {
      if (!CONFLICTS.includes(String(readProperty(error, 'code')))) throw error;
      return driver.transaction((run) => run(statement));
    });
    return rows as Row[];
  }

  return { dialect: 'postgres', read: runAlone, write: runAlone, transaction };
}

const turnsByClient = /* @__PURE__ */ new WeakMap<PostgresClient, Turns>();

/** A package's stores on one pool compete for its connections, so they take turns together. */
export function turnsOn(client: PostgresClient): Turns {
  // One request for each connection, and one that is ready to follow it.
  const turns = turnsByClient.get(client) ?? new Turns(2 * poolSizeOf(client));
  turnsByClient.set(client, turns);
  return turns;
}

/** The most connections that a client opens. Both drivers default to ten. */
function poolSizeOf(client: PostgresClient): number {
  const size = Number(readProperty(readProperty(client, 'options'), 'max'));
  return size >= 1 ? size : 10;
}

function driverFor(client: PostgresClient, settings: string): Driver {
  if (isPgPool(client)) return pgDriver(client, settings);
  if (typeof readProperty(client, 'begin') === 'function')
    return postgresJsDriver(client, settings);
  // The value is not shown, since it may be a URL with a password.
  throw invalidArgument(
    'client must be a Pool of the pg package, or a client of the postgres package. A URL, a single pg Client or an open transaction will not do.',
  );
}

function isPgPool(client: PostgresClient): client is PgPool {
  return typeof readProperty(client, 'totalCount') === 'number';
}

function pgDriver(pool: PgPool, settings: string): Driver {
  const runOn =
    (target: Pick<PgPool, 'query'>): Run =>
    async (statement) =>
      (await target.query(textOf(statement), [...statement.values])).rows;
  return {
    run: runOn(pool),
    async transaction(work) {
      const connection = await pool.connect();
      // A connection that breaks while it is checked out emits an error, which would end the process.
      const ignore = (): void => {};
      connection.on('error', ignore);
      const run = runOn(connection);
      try {
        await run(raw(`BEGIN ${ISOLATION}; ${settings}`));
        const result = await work(run);
        await run(raw('COMMIT'));
        connection.off('error', ignore);
        connection.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, also when it no longer answers.
        connection.release(true);
        throw error;
      }
    },
  };
}

function postgresJsDriver(client: PostgresJs, settings: string): Driver {
  const runOn =
    (target: PostgresJsQueries): Run =>
    async (statement) => [...(await target.unsafe(textOf(statement), statement.values as never[]))];
  return {
    // Without a connection of its own, a statement is pipelined behind others. It would wait for
    // their locks, and through PgBouncer 1.18 some would never be answered.
    async run(statement) {
      const connection = await client.reserve();
      try {
        return await runOn(connection)(statement);
      } finally {
        connection.release();
      }
    },
    async transaction<Result>(work: (run: Run) => Promise<Result>) {
      const result = await client.begin(ISOLATION, async (inside) => {
        const run = runOn(inside);
        // The driver sends both at once.
        const [, outcome] = await Promise.all([run(raw(settings)), work(run)]);
        return outcome;
      });
      return result as Result;
    },
  };
}

function textOf({ texts }: Statement): string {
  return texts.reduce((text, next, index) => `${text}$${index}${next}`);
}
