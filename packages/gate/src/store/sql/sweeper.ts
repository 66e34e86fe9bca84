import type { Database } from '@agentrig/internal/sql/database';
import { deleteExpired } from '@agentrig/internal/sql/expired-rows';
import type { Statement } from '@agentrig/internal/sql/statement';

const WRITES_PER_SWEEP = 64;
/** More than those writes can add, so that a backlog shrinks at any rate of writing. */
const ROWS_PER_SWEEP = 256;
const QUIET_MS = 60_000;

/**
 * Removes a table's expired rows as new ones come. Call the function that it returns after each
 * write that may add a row. It sweeps after the first, since the process may never make another,
 * and then after every 64th or after a minute. Nobody waits for a sweep, and it may fail.
 * Rows that do not meet `condition` stay.
 */
export function sweeper(database: Database, table: Statement, condition?: Statement): () => void {
  const sweep = deleteExpired(database.dialect, table, 'expires_at', ROWS_PER_SWEEP, condition);
  let writes = 0;
  let dueAt = 0;
  return () => {
    if (++writes < WRITES_PER_SWEEP && performance.now() < dueAt) return;
    writes = 0;
    dueAt = performance.now() + QUIET_MS;
    database.write(sweep).catch(() => {});
  };
}
