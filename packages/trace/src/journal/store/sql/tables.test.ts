import { postgresDatabase } from '@agentrig/internal/sql/postgres';
import { withSchema } from '@agentrig/internal/sql/schema';
import { sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { raw, sql } from '@agentrig/internal/sql/statement';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { afterAll, expect, test } from 'vitest';
import { JOURNAL_SCHEMA } from './schema.js';
import { JournalTables } from './tables.js';

const RUNS = 10_000;
const LEASE = { id: '7', tenant: 'big', owner: 'me' };
const ROW = { serial: 7, name: '', count: 1 };

const databases = openTestDatabases();
afterAll(databases.close);

/** Run n was created at the time n. Half are one tenant's, and nearly all are done. */
function fillings(prefix) {
  const numbers = `WITH RECURSIVE numbers (n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${RUNS})`;
  const tenant = `CASE WHEN n % 2 = 1 THEN 'big' ELSE 't' || (n % 500) END`;
  const status = `CASE n % 500 WHEN 1 THEN 'running' WHEN 3 THEN 'paused' ELSE 'done' END`;
  return [
    `${numbers} INSERT INTO ${prefix}_runs (id, tenant, status, lease_ends_at, created_at, updated_at,
        idle_since, attempts, entry_count, needs_approval, needs_outcome, spent_usd, waits, setup)
      SELECT '["' || ${tenant} || '","' || n || '"]', '["' || ${tenant} || '"]', ${status}, 0, n, n, n,
        1, 1, CASE n % 500 WHEN 3 THEN 1 ELSE 0 END, 0, '0', '[]', '{}' FROM numbers`,
    `${numbers} INSERT INTO ${prefix}_run_entries SELECT n, 0, '1' FROM numbers`,
  ];
}

/** Each statement, after the index that it must use. */
function statementsOf(tables) {
  const list = (filter, after) => tables.list({ limit: 10, ...filter }, after);
  const prune = (status, filter) =>
    tables.pruneSome(status, { olderThanMs: 0, limit: 10, ...filter });
  const pruning = prune('paused');
  const middle = { createdAt: RUNS / 2, serial: RUNS / 2 };
  const [byId, byRun] = [/runs_(1|id_key)/, /entries_(1|pkey)/];
  return [
    [byId, tables.take(LEASE, ['stalled'])],
    ...tables.write(LEASE, { offset: 0, entries: ['1'], spentUsd: 0 }).map((one) => [byId, one]),
    [byId, tables.get(LEASE)],
    [byId, tables.cancel(LEASE)],
    [byRun, tables.sizeOf(ROW)],
    [byRun, tables.entries(ROW)],
    [/runs_age/, list({})],
    [/runs_age.*created_at/s, list({}, middle)],
    [/runs_status/, list({ status: 'stalled' })],
    [/runs_status.*created_at/s, list({ status: 'failed' }, middle)],
    [/runs_tenant/, list({ tenant: 't2' })],
    [/runs_(tenant_)?status/, list({ tenant: 'big', status: 'failed' })],
    [/runs_approval/, list({ waitingFor: 'approval' })],
    [/runs_outcome/, list({ waitingFor: 'unknown_outcome' })],
    [/runs_idle/, list({ since: RUNS - 5 })],
    [/runs_idle/, list({ since: RUNS - 5, status: 'done' })],
    [/runs_tenant/, prune('done', { tenant: 't2' }).next().value],
    [/runs_status/, pruning.next().value],
    [byRun, pruning.next([ROW]).value],
    [/PRIMARY KEY|runs_pkey/, pruning.next([]).value],
  ];
}

test.each([
  ['SQLite', sqliteDatabase(':memory:', 60_000)],
  ...databases.postgres.slice(0, 1).map(([, client]) => ['PostgreSQL', postgresDatabase(client)]),
])('%s finds runs and entries by an index', async (_, bare) => {
  const prefix = databases.newPrefix();
  const database = withSchema(bare, JOURNAL_SCHEMA, prefix);
  const isPostgres = database.dialect === 'postgres';
  for (const text of fillings(prefix)) await database.write(raw(text));
  // Its autovacuum would do this.
  if (isPostgres) await database.write(raw(`ANALYZE ${prefix}_runs, ${prefix}_run_entries`));

  const explain = raw(isPostgres ? 'EXPLAIN' : 'EXPLAIN QUERY PLAN');
  for (const [index, statement] of statementsOf(new JournalTables(database.dialect, prefix, 1))) {
    const rows = await database.read(sql`${explain} ${statement}`);
    const plan = rows.map((row) => row.detail ?? row['QUERY PLAN']).join('\n');
    expect(plan, statement.texts.join('?')).toMatch(index);
    expect(plan).not.toContain('Seq Scan');
  }
});
