import type { Dialect } from '@agentrig/internal/sql/database';
import type { Schema } from '@agentrig/internal/sql/schema';

/** The tables of the SQL journals. Times are milliseconds since 1970 on the database's clock. */
export const JOURNAL_SCHEMA: Schema = { name: 'journal', migrations: [createTables] };

/**
 * No index has a column that an owner's write changes, so that write touches none of them, and
 * PostgreSQL can reuse the row's space without a vacuum. That is why `idle_since` stands beside
 * `updated_at`, and why a stalled run is stored as a running one whose lease has ended.
 */
function createTables(prefix: string, dialect: Dialect): string[] {
  const isPostgres = dialect === 'postgres';
  const key = isPostgres ? 'TEXT COLLATE "C"' : 'TEXT';
  // A serial is never used again, so a late read cannot be given another run's entries.
  const serial = isPostgres
    ? 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY'
    : 'INTEGER PRIMARY KEY AUTOINCREMENT';
  const runs = `${prefix}_runs`;
  const index = (name: string, ...columns: string[]): string =>
    `CREATE INDEX IF NOT EXISTS ${runs}_${name} ON ${runs} (${[...columns, 'created_at', 'serial'].join(', ')})`;
  return [
    `CREATE TABLE IF NOT EXISTS ${runs} (
  serial ${serial},
  id ${key} NOT NULL UNIQUE, -- [tenant, id] as JSON, or its digest if that is long
  tenant ${key} NOT NULL, -- [tenant], likewise
  status ${key} NOT NULL,
  owner TEXT, -- the attempt that may write, if any
  lease_ends_at BIGINT NOT NULL, -- a running run is stalled from then on
  created_at BIGINT NOT NULL,
  updated_at BIGINT NOT NULL,
  idle_since BIGINT NOT NULL, -- updated_at, or the end of time while there is an owner
  attempts INTEGER NOT NULL,
  entry_count INTEGER NOT NULL,
  needs_approval INTEGER NOT NULL, -- 1 if such a wait is undecided
  needs_outcome INTEGER NOT NULL,
  spent_usd TEXT NOT NULL,
  long_id TEXT, -- the JSON that a digest stands for
  error TEXT,
  waits TEXT NOT NULL,
  setup TEXT NOT NULL
)`,
    index('age'),
    index('status', 'status'),
    index('tenant', 'tenant'),
    index('tenant_status', 'tenant', 'status'),
    index('idle', 'idle_since'),
    `${index('approval')} WHERE needs_approval = 1`,
    `${index('outcome')} WHERE needs_outcome = 1`,
    `CREATE TABLE IF NOT EXISTS ${prefix}_run_entries (
  run BIGINT NOT NULL, -- its serial
  place INTEGER NOT NULL, -- from 0, without gaps
  entry TEXT NOT NULL,
  PRIMARY KEY (run, place)
)`,
  ];
}
