import { checkOptionNames } from '@agentrig/internal/arguments';
import type { Database } from '@agentrig/internal/sql/database';
import {
  readSqlOptions,
  SQL_OPTION_NAMES,
  type SqlOptions,
  type SqlSettings,
} from '@agentrig/internal/sql/options';
import { type PostgresClient, postgresDatabase, turnsOn } from '@agentrig/internal/sql/postgres';
import { withSchema } from '@agentrig/internal/sql/schema';
import { type SqliteDatabase, sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { raw } from '@agentrig/internal/sql/statement';
import type { GateStore } from '../gate-store.js';
import { withOwnTimeout } from '../own-timeout.js';
import { withTurns } from '../turns.js';
import { sqlCircuits } from './circuits.js';
import { sqlOnce } from './once.js';
import { sqlRepeats } from './repeats.js';
import { GATE_SCHEMA } from './schema.js';

/** Options of `sqliteGateStore` and `postgresGateStore`. */
export interface SqlGateStoreOptions extends SqlOptions {}

/**
 * A gate's state in a SQLite file, which survives a restart and is shared by the processes of one
 * machine. Takes a path, or an open database that stays yours to close. The file and its tables
 * are created on first use.
 *
 * @example
 * const gate = new AgenticGate({ store: sqliteGateStore('agentrig.db') });
 */
export function sqliteGateStore(
  pathOrDatabase: string | SqliteDatabase,
  options: SqlGateStoreOptions = {},
): GateStore {
  checkOptionNames('sqliteGateStore', options, SQL_OPTION_NAMES);
  const settings = readSqlOptions(options);
  const store = sqlGateStore(sqliteDatabase(pathOrDatabase, settings.timeoutMs), settings);
  // SQLite gives up on a lock by itself and says so, which the gate's own timeout would hide.
  for (const part of [store.circuits, store.repeats, store.once]) withOwnTimeout(part);
  return store;
}

/**
 * A gate's state in PostgreSQL, shared by every process that uses it. Takes a `Pool` of the `pg`
 * package or a client of the `postgres` package, which stays yours to close. The tables are created
 * on first use.
 *
 * @example
 * const gate = new AgenticGate({ store: postgresGateStore(new Pool({ connectionString })) });
 */
export function postgresGateStore(
  client: PostgresClient,
  options: SqlGateStoreOptions = {},
): GateStore {
  checkOptionNames('postgresGateStore', options, SQL_OPTION_NAMES);
  const settings = readSqlOptions(options);
  const store = sqlGateStore(postgresDatabase(client, settings.timeoutMs), settings);
  const turns = turnsOn(client);
  for (const part of [store.circuits, store.repeats, store.once]) withTurns(part, turns);
  return store;
}

function sqlGateStore(source: Database, { prefix, timeoutMs }: SqlSettings): GateStore {
  const database = withSchema(source, GATE_SCHEMA, prefix);
  return {
    circuits: sqlCircuits(database, raw(`${prefix}_circuits`)),
    repeats: sqlRepeats(database, raw(`${prefix}_repeats`)),
    once: sqlOnce(database, raw(`${prefix}_once`), raw(`${prefix}_kept_keys`)),
    timeoutMs,
  };
}
