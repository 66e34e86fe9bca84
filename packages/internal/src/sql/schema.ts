// Creates a store's tables on first use, and refuses tables of a later version.

import { describeThrown } from '../describe-thrown.js';
import { DEFAULT_STORE_TIMEOUT_MS } from '../store-timeout.js';
import { readProperty } from '../unknown-values.js';
import { type Database, type Dialect, query, type Transaction } from './database.js';
import { raw, sql } from './statement.js';

/** PostgreSQL's code for `insufficient_privilege`. */
const NO_PRIVILEGE = '42501';

/** The tables of one kind of store. */
export interface Schema {
  /** Its row in the table of versions. */
  readonly name: string;
  /**
   * Each leads to the next version, so the first creates version 1. A released one never changes.
   * Names start with the prefix and an underscore, and have at most 22 characters after it.
   */
  readonly migrations: readonly ((prefix: string, dialect: Dialect) => readonly string[])[];
}

/** The statements that bring a schema from `version` to the latest, and record that. */
export function schemaStatements(
  { name, migrations }: Schema,
  prefix: string,
  dialect: Dialect,
  version = 0,
): string[] {
  return [
    `CREATE TABLE IF NOT EXISTS ${prefix}_versions (name TEXT PRIMARY KEY, version INTEGER NOT NULL)`,
    ...migrations.slice(version).flatMap((migration) => migration(prefix, dialect)),
    `INSERT INTO ${prefix}_versions (name, version) VALUES ('${name}', ${migrations.length})
  ON CONFLICT (name) DO UPDATE SET version = excluded.version
  WHERE ${prefix}_versions.version < excluded.version`,
  ];
}

/** The same database, whose first request waits for the schema. After a failure, so does the next. */
export function withSchema(database: Database, schema: Schema, prefix: string): Database {
  let isReady = false;
  let preparing = Promise.resolve();
  let tryAgainAt = 0;
  function ready(): Promise<void> {
    if (isReady) return Promise.resolve();
    if (performance.now() < tryAgainAt) return preparing;
    // An attempt on a connection that never answers must not hold up every later request.
    tryAgainAt = performance.now() + DEFAULT_STORE_TIMEOUT_MS;
    preparing = database
      .transaction(() => migrate(schema, prefix, database.dialect))
      .then(() => {
        isReady = true;
      }, explainMissingPrivilege)
      .finally(() => {
        tryAgainAt = 0;
      });
    return preparing;
  }
  return {
    dialect: database.dialect,
    read: (statement) => ready().then(() => database.read(statement)),
    write: (statement) => ready().then(() => database.write(statement)),
    transaction: (steps) => ready().then(() => database.transaction(steps)),
  };
}

function explainMissingPrivilege(error: unknown): never {
  if (readProperty(error, 'code') !== NO_PRIVILEGE) throw error;
  throw new Error(
    `${describeThrown(error)}. Have an administrator apply the SQL that "agentrig state schema" prints, and grant this role access to its tables.`,
    { cause: error },
  );
}

/** Sends no DDL to a database that is up to date, since the application may not be allowed to. */
function* migrate(schema: Schema, prefix: string, dialect: Dialect): Transaction<void> {
  yield* checkClient();
  const latest = schema.migrations.length;
  let version = yield* versionOf(schema, prefix, dialect);
  if (version < latest && dialect === 'postgres') {
    // `IF NOT EXISTS` fails when two processes race. SQLite's transaction has the only write lock.
    yield sql`SELECT pg_advisory_xact_lock(hashtext(${`${prefix}_versions`}))`;
    version = yield* versionOf(schema, prefix, dialect);
  }
  if (version > latest) {
    throw new Error(
      `The ${schema.name} tables with the prefix '${prefix}' have version ${version}, and this release of agentrig knows only ${latest}. Upgrade agentrig.`,
    );
  }
  if (version === latest) return;
  for (const text of schemaStatements(schema, prefix, dialect, version)) yield raw(text);
}

/** Some settings of a driver rename columns or garble integers, and every row would be misread. */
function* checkClient(): Transaction<void> {
  const [row] = yield* query<{ echo?: unknown }>(
    sql`SELECT CAST(${`${Number.MAX_SAFE_INTEGER}`} AS BIGINT) AS echo`,
  );
  if (Number(row?.echo) === Number.MAX_SAFE_INTEGER) return;
  throw new Error(
    'The client must give rows as objects with lowercase column names and exact integers. Use one without postgres.pascal, binary or returnArrays.',
  );
}

function* versionOf({ name }: Schema, prefix: string, dialect: Dialect): Transaction<number> {
  const table = `${prefix}_versions`;
  const found = yield* query(
    dialect === 'sqlite'
      ? sql`SELECT 1 FROM sqlite_master WHERE name = ${table}`
      : // Unlike `to_regclass`, a query sees a table that was created while it waited for the lock.
        sql`SELECT 1 FROM pg_tables WHERE tablename = ${table} AND schemaname = ANY (current_schemas(false))`,
  );
  if (found.length === 0) return 0;
  const [row] = yield* query<{ version: unknown }>(
    sql`SELECT version FROM ${raw(table)} WHERE name = ${name}`,
  );
  return Number(row?.version ?? 0);
}
