import {
  postgresBudgetStore,
  type SqlBudgetStoreOptions,
  sqliteBudgetStore,
} from '@agentrig/cost/sql';
import {
  type PostgresClient,
  postgresGateStore,
  type SqliteDatabase,
  sqliteGateStore,
} from '@agentrig/gate/sql';
import { checkOptionNames } from '@agentrig/internal/arguments';
import { SQL_OPTION_NAMES } from '@agentrig/internal/sql/options';
import type { JournalStore } from '@agentrig/trace';
import { postgresJournal, type SqlJournalOptions, sqliteJournal } from '@agentrig/trace/sql';
import type { RigState } from './rig/rig-options.js';

export * from '@agentrig/cost/sql';
export * from '@agentrig/gate/sql';
export * from '@agentrig/trace/sql';
// All three have these, so `export *` alone would be ambiguous.
export type { PostgresClient, SqliteDatabase };

/** Options of `sqliteState` and `postgresState`. */
export interface SqlStateOptions extends SqlBudgetStoreOptions, SqlJournalOptions {}

/** What `sqliteState` and `postgresState` give. */
export interface SqlState extends RigState {
  /** Keeps durable runs. */
  readonly journal: JournalStore;
}

const OPTION_NAMES = [...SQL_OPTION_NAMES, 'holdTtlMs', 'leaseMs'];

/**
 * The stores of a rig in one SQLite file, which the processes of one machine may share. The file
 * and its tables are created on first use. On Node 20, a path needs the `libsql` package.
 *
 * @param database A path, or an open database of `node:sqlite`, `bun:sqlite`, `better-sqlite3` or
 * `libsql`, which stays yours to close.
 * @example
 * const state = sqliteState('agentrig.db');
 * const monthly = new Budget({ limitUsd: 200, period: 'month', key: 'all', store: state.budgets });
 * const rig = createRig({ state, budgets: [monthly] });
 */
export function sqliteState(
  database: string | SqliteDatabase,
  options: SqlStateOptions = {},
): SqlState {
  checkOptionNames('sqliteState', options, OPTION_NAMES);
  const { prefix, timeoutMs, holdTtlMs, leaseMs } = options;
  return {
    gate: sqliteGateStore(database, { prefix, timeoutMs }),
    budgets: sqliteBudgetStore(database, { prefix, timeoutMs, holdTtlMs }),
    journal: sqliteJournal(database, { prefix, timeoutMs, leaseMs }),
  };
}

/**
 * The stores of a rig in PostgreSQL, for many machines. The tables are created on first use.
 *
 * @param client A `pg` pool or a `postgres` client, which stays yours to close.
 * @example
 * const rig = createRig({ state: postgresState(new Pool({ connectionString })) });
 */
export function postgresState(client: PostgresClient, options: SqlStateOptions = {}): SqlState {
  checkOptionNames('postgresState', options, OPTION_NAMES);
  const { prefix, timeoutMs, holdTtlMs, leaseMs } = options;
  return {
    gate: postgresGateStore(client, { prefix, timeoutMs }),
    budgets: postgresBudgetStore(client, { prefix, timeoutMs, holdTtlMs }),
    journal: postgresJournal(client, { prefix, timeoutMs, leaseMs }),
  };
}
