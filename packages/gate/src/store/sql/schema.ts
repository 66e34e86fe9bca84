import type { Dialect } from '@agentrig/internal/sql/database';
import type { Schema } from '@agentrig/internal/sql/schema';

/** The tables of the gate's SQL stores. Times are milliseconds since 1970 on the database's clock. */
export const GATE_SCHEMA: Schema = { name: 'gate', migrations: [createTables] };

function createTables(prefix: string, dialect: Dialect): string[] {
  // Ids are ordered by their bytes, as in SQLite, so that the circuits of one tool are one range.
  const key = `TEXT${dialect === 'postgres' ? ' COLLATE "C"' : ''} NOT NULL`;
  const id = `id ${key} PRIMARY KEY`;
  const index = (table: string, name: string, column: string): string =>
    `CREATE INDEX IF NOT EXISTS ${prefix}_${table}_${name} ON ${prefix}_${table} (${column})`;
  return [
    `CREATE TABLE IF NOT EXISTS ${prefix}_once (
  ${id}, -- [tool, tenant, key] as JSON, or its digest if that is long
  token TEXT, -- the claim that holds the key, or NULL once there is a result
  started_at BIGINT NOT NULL,
  lease_ends_at BIGINT, -- the outcome is unknown from then on, and 0 marks an abandoned claim
  expires_at BIGINT, -- NULL until there is a result
  long_id TEXT, -- the JSON that a digest stands for
  args TEXT NOT NULL,
  result TEXT,
  run_id TEXT, -- the claim's run, as JSON
  error TEXT -- why the claim was abandoned, as JSON
)`,
    `${index('once', 'lease', 'lease_ends_at')} WHERE lease_ends_at IS NOT NULL`,
    `${index('once', 'expiry', 'expires_at')} WHERE expires_at IS NOT NULL`,
    `CREATE TABLE IF NOT EXISTS ${prefix}_circuits (
  ${id}, -- [tool] [tenant, scope]
  expires_at BIGINT NOT NULL,
  state TEXT NOT NULL
)`,
    index('circuits', 'expiry', 'expires_at'),
    `CREATE TABLE IF NOT EXISTS ${prefix}_repeats (
  ${id}, -- [tenant, scope, digest of the call], or [tenant, scope] for a scope's progress
  expires_at BIGINT NOT NULL,
  state TEXT NOT NULL
)`,
    index('repeats', 'expiry', 'expires_at'),
    `CREATE TABLE IF NOT EXISTS ${prefix}_kept_keys (
  once_id ${key}, -- a key whose result does not expire while this row is here
  run ${key}, -- the durable run that depends on it
  PRIMARY KEY (once_id, run)
)`,
    index('kept_keys', 'run', 'run'),
  ];
}
