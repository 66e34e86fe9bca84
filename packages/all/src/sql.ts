import {
  postgresBudgetStore,
  type SqlBudgetStoreOptions,
  sqliteBudgetStore,
} from '@agentrig/cost/sql';
import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { checkOptionNames } from '@agentrig/internal/arguments';
import { SQL_OPTION_NAMES, type SqlOptions } from '@agentrig/internal/sql/options';
import type { PostgresClient } from '@agentrig/internal/sql/postgres';
import type { SqliteDatabase } from '@agentrig/internal/sql/sqlite';
import type { RigState } from './rig/rig-options.js';

export * from '@agentrig/cost/sql';
export * from '@agentrig/gate/sql';

/** Options of `sqliteState` and `postgresState`. */
export interface SqlStateOptions extends SqlBudgetStoreOptions {}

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
): RigState {
  return {
    gate: sqliteGateStore(database, gateOptionsOf('sqliteState', options)),
    budgets: sqliteBudgetStore(database, options),
  };
}

/**
 * The stores of a rig in PostgreSQL, for many machines. The tables are created on first use.
 *
 * @param client A `pg` pool or a `postgres` client, which stays yours to close.
 * @example
 * const rig = createRig({ state: postgresState(new Pool({ connectionString })) });
 */
export function postgresState(client: PostgresClient, options: SqlStateOptions = {}): RigState {
  return {
    gate: postgresGateStore(client, gateOptionsOf('postgresState', options)),
    budgets: postgresBudgetStore(client, options),
  };
}

function gateOptionsOf(owner: string, options: SqlStateOptions): SqlOptions {
  checkOptionNames(owner, options, [...SQL_OPTION_NAMES, 'holdTtlMs']);
  return { prefix: options.prefix, timeoutMs: options.timeoutMs };
}
