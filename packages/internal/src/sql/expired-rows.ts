import { type Dialect, NOW } from './database.js';
import { raw, type Statement, sql } from './statement.js';

/**
 * Deletes up to `limit` rows whose time in `column` has passed, and that meet `condition`. The table's
 * key is `id`. It waits for no row, so it cannot deadlock.
 */
export function deleteExpired(
  dialect: Dialect,
  table: Statement,
  column: string,
  limit: number,
  condition: Statement = raw('true'),
): Statement {
  const expired = sql`SELECT id FROM ${table} WHERE ${raw(column)} <= ${NOW[dialect]}
    AND ${condition} ORDER BY ${raw(column)} LIMIT ${limit}`;
  if (dialect === 'sqlite') return sql`DELETE FROM ${table} WHERE id IN (${expired})`;
  // The lock keeps a row from being deleted just after a writer has given it a new life.
  return sql`DELETE FROM ${table} WHERE id = ANY (ARRAY(${expired} FOR UPDATE SKIP LOCKED))`;
}
