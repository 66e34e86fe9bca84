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
import type { RigState } from './rig-options.js';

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
 * and its tables are created on first use, and only the file's owner can read it. Before Node
 * 22.13, a path needs the `libsql` package. If the file is deleted or replaced while it is open,
 * the stores count as down until you open it again.
 *
 * If your application uses the same file, pass its open database, since two drivers in one process
 * cannot see each other's locks. The database is set to WAL and `synchronous=FULL`, and the stores'
 * writes wait while your code has a transaction open on it.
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
 * The stores of a rig in PostgreSQL, for many machines. The tables are created on first use. It
 * works behind PgBouncer in transaction mode.
 *
 * Give a `pg` pool an `error` listener, or a database restart ends the process. After an outage,
 * the `postgres` package waits up to 20 seconds to reconnect unless you set its `backoff`.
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
