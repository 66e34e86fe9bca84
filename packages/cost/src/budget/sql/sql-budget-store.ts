import { checkOptionNames } from '@agentrig/internal/arguments';
import type { Database } from '@agentrig/internal/sql/database';
import {
  readSqlOptions,
  SQL_OPTION_NAMES,
  type SqlOptions,
  type SqlSettings,
} from '@agentrig/internal/sql/options';
import { type PostgresClient, postgresDatabase } from '@agentrig/internal/sql/postgres';
import { withSchema } from '@agentrig/internal/sql/schema';
import { type SqliteDatabase, sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { answerWithin } from '@agentrig/internal/store-timeout';
import type { BudgetStore } from '../budget-store.js';
import { readHoldTtlMs, storeForClient } from '../store-options.js';
import { toRequest, totalsIdOf } from './decide.js';
import { MAX_BATCH_ROWS, RequestQueue } from './request-queue.js';
import { BUDGET_SCHEMA } from './schema.js';
import { storeForPath } from './store-for-path.js';
import { type BalanceRow, BudgetTables, toBalance } from './tables.js';

/** Options of `sqliteBudgetStore` and `postgresBudgetStore`. */
export interface SqlBudgetStoreOptions extends SqlOptions {
  /**
   * An abandoned hold counts as spent after this time. A `settle` within a week still corrects the
   * amount. Set it above your longest call, and to 30 days at most. Defaults to 15 minutes.
   */
  readonly holdTtlMs?: number | undefined;
}

interface Settings extends SqlSettings {
  readonly holdTtlMs: number;
}

/** A store sweeps with its first request, and again whenever it has written this many rows. */
const ROWS_BETWEEN_SWEEPS = 200;
/** More than can be written between two sweeps, so that they keep up at any rate. */
const ROWS_PER_SWEEP = 2 * MAX_BATCH_ROWS;

/**
 * Counts budgets in SQLite, so that they survive a restart and hold across the processes of one
 * machine. A call's budgets in one store are reserved together in one transaction.
 *
 * @param database The path of a file, which is created on first use. Or an open database of
 * `node:sqlite`, `bun:sqlite`, `better-sqlite3` or `libsql`, which stays yours to close.
 * @example
 * const store = sqliteBudgetStore('agentrig.db');
 * const monthly = new Budget({ limitUsd: 200, period: 'month', key: 'acme', store });
 */
export function sqliteBudgetStore(
  database: string | SqliteDatabase,
  options: SqlBudgetStoreOptions = {},
): BudgetStore {
  const settings = readOptions('sqliteBudgetStore', options);
  const sqlite = sqliteDatabase(database, settings.timeoutMs);
  return typeof database === 'string'
    ? storeForPath(database, settings, sqlite, (watched) => createStore(watched, settings))
    : storeForClient(database, settings, () => createStore(sqlite, settings));
}

/**
 * Counts budgets in PostgreSQL, so that they hold across machines. A call's budgets in one store are
 * reserved together in one transaction.
 *
 * @param client A `Pool` of `pg` or a client of `postgres`, which stays yours to close.
 * @example
 * const store = postgresBudgetStore(new Pool({ connectionString: process.env.DATABASE_URL }));
 * const monthly = new Budget({ limitUsd: 200, period: 'month', key: 'acme', store });
 */
export function postgresBudgetStore(
  client: PostgresClient,
  options: SqlBudgetStoreOptions = {},
): BudgetStore {
  const settings = readOptions('postgresBudgetStore', options);
  const postgres = postgresDatabase(client, settings.timeoutMs);
  return storeForClient(client, settings, () => createStore(postgres, settings));
}

function readOptions(owner: string, options: SqlBudgetStoreOptions): Settings {
  checkOptionNames(owner, options, [...SQL_OPTION_NAMES, 'holdTtlMs']);
  return { ...readSqlOptions(options), holdTtlMs: readHoldTtlMs(options.holdTtlMs) };
}

function createStore(bare: Database, { prefix, timeoutMs, holdTtlMs }: Settings): BudgetStore {
  const database = withSchema(bare, BUDGET_SCHEMA, prefix);
  const tables = new BudgetTables(database.dialect, prefix);
  let rowsSinceSweep = ROWS_BETWEEN_SWEEPS;

  /** Nobody waits for a sweep, and what one fails to delete is left for the next. */
  function sweepIfDue(): void {
    if (rowsSinceSweep < ROWS_BETWEEN_SWEEPS) return;
    rowsSinceSweep = 0;
    for (const statement of tables.sweep(ROWS_PER_SWEEP)) database.write(statement).catch(() => {});
  }

  const queue = new RequestQueue(async (takeRequests) => {
    const committed = database.transaction(() => tables.carryOut(takeRequests(), holdTtlMs));
    // Beside the transaction and not after it, when a short-lived process may be gone.
    sweepIfDue();
    // A connection that never answers must not block the queue after the database is back.
    const answers = await answerWithin(timeoutMs, committed, 'The database');
    for (const { budgets } of takeRequests()) rowsSinceSweep += budgets.length;
    return answers;
  });

  return {
    timeoutMs,
    async reserve(charge) {
      const [refusal] = await queue.add(toRequest('reserve', charge));
      return refusal;
    },
    settle: async (charge) => queue.add(toRequest('settle', charge)),
    async status(budget) {
      await queue.answered();
      return toBalance(await database.read<BalanceRow>(tables.balance(totalsIdOf(budget))));
    },
  };
}
