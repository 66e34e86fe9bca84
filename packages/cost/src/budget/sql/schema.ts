import type { Schema } from '@agentrig/internal/sql/schema';

/**
 * The tables of the SQL budget stores. Times are milliseconds since 1970. Amounts are picodollars
 * in decimal text, since an integer column would overflow at $9.2 million.
 */
export const BUDGET_SCHEMA: Schema = {
  name: 'budget',
  migrations: [
    (prefix, dialect) => {
      // Keys are only ever compared for equality, so they need no language's sort order.
      const key = dialect === 'postgres' ? 'TEXT COLLATE "C"' : 'TEXT';
      const layout = dialect === 'sqlite' ? ' WITHOUT ROWID' : '';
      const [totals, charges] = [`${prefix}_budget_totals`, `${prefix}_budget_charges`];
      return [
        `CREATE TABLE IF NOT EXISTS ${totals} (
  id ${key} PRIMARY KEY,
  epoch ${key} NOT NULL,
  used TEXT NOT NULL,
  last_limit TEXT, -- only to be shown
  warned TEXT NOT NULL,
  resets BIGINT,
  expires BIGINT
)${layout}`,
        `CREATE INDEX IF NOT EXISTS ${totals}_expiry ON ${totals} (expires) WHERE expires IS NOT NULL`,
        `CREATE TABLE IF NOT EXISTS ${charges} (
  id ${key} PRIMARY KEY,
  epoch ${key},
  held TEXT,
  deadline BIGINT,
  expires BIGINT NOT NULL
)${layout}`,
        `CREATE INDEX IF NOT EXISTS ${charges}_holds ON ${charges} (epoch, deadline) WHERE deadline IS NOT NULL`,
        `CREATE INDEX IF NOT EXISTS ${charges}_expiry ON ${charges} (expires)`,
      ];
    },
  ],
};
