// Measures PostgreSQL too if AGENTRIG_TEST_POSTGRES_URL is set.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Budget, type BudgetStore, CostTracker } from '@agentrig/cost';
import { postgresBudgetStore, sqliteBudgetStore } from '@agentrig/cost/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import Libsql from 'libsql';
import { Pool } from 'pg';
import {
  postgresPlans,
  type QueryPlan,
  sqlitePlans,
} from '../../integration/cost/query-plans.test-support.js';
import { type Figure, medianNs, report } from '../measure.js';

const WORST_CASE = { inputTokens: 1000, outputTokens: 1000 };
const USAGE = { inputTokens: 1000, outputTokens: 100 };
const TENANTS = 500;
const THROUGHPUT_MS = 2000;
const PLAN_ROWS = 1_000_000;

await measureSqlite();
if (postgresUrl) await measurePostgres(postgresUrl);

async function measureSqlite(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));
  // The driver that a path would get.
  const builtIn = process.getBuiltinModule('node:sqlite') as
    | { DatabaseSync: typeof Libsql }
    | undefined;
  // The store sets the durability of this connection, which the bare insert then shares.
  const database = new (builtIn?.DatabaseSync ?? Libsql)(join(folder, 'bench.db'));
  try {
    database.exec('CREATE TABLE bare (id TEXT PRIMARY KEY)');
    const insert = database.prepare('INSERT INTO bare VALUES (?)');
    await measure('SQLite', sqliteBudgetStore(database), () => insert.run(randomUUID()));
    report([scansOf('SQLite', await sqlitePlans(database, 'large', PLAN_ROWS))]);
  } finally {
    database.close();
    rmSync(folder, { recursive: true });
  }
}

async function measurePostgres(connectionString: string): Promise<void> {
  const schema = `bench_${randomUUID().slice(0, 8)}`;
  const pool = new Pool({ connectionString, options: `-c search_path=${schema}` });
  try {
    await pool.query(`CREATE SCHEMA ${schema}; CREATE TABLE bare (id TEXT PRIMARY KEY)`);
    const insert = () => pool.query('INSERT INTO bare VALUES ($1)', [randomUUID()]);
    await measure('PostgreSQL', postgresBudgetStore(pool), insert);
    report([scansOf('PostgreSQL', await postgresPlans(pool, 'large', PLAN_ROWS))]);
  } finally {
    await pool.query(`DROP SCHEMA ${schema} CASCADE`);
    await pool.end();
  }
}

async function measure(name: string, store: BudgetStore, insert: () => unknown): Promise<void> {
  const budgets = (key: string) => [new Budget({ limitUsd: 1e6, period: 'month', key, store })];
  const tracker = new CostTracker({ budgets: budgets('all') });
  const tenants = Array.from({ length: TENANTS }, (_, tenant) =>
    tracker.child({ budgets: budgets(`tenant ${tenant}`) }),
  );
  await call(tracker);
  await tracker.flush();

  const { bare, flushed } = await medianNs({
    bare: insert,
    // Without the flush, a settle would share the commit of the next reserve.
    flushed: () => call(tracker).then(() => tracker.flush()),
  });
  report([
    {
      name: `${name}, reserve and settle`,
      value: flushed / bare,
      unit: 'x a committed insert',
      target: { atMost: 3 },
      detail: `${Math.round(flushed / 1000)} µs against ${Math.round(bare / 1000)} µs`,
    },
    await throughput(`${name}, 1 caller`, [tracker]),
    await throughput(`${name}, 64 callers`, Array(64).fill(tracker)),
    await throughput(`${name}, ${TENANTS} tenants under one shared budget`, tenants),
    await burst(`${name}, 1,000 calls at once, the longest wait`, [...tenants, ...tenants]),
  ]);
}

async function call(tracker: CostTracker): Promise<void> {
  (await tracker.reserve('gpt-4o', WORST_CASE)).settle(USAGE);
}

/** Each caller makes one call after another. */
async function throughput(name: string, callers: readonly CostTracker[]): Promise<Figure> {
  const start = performance.now();
  let calls = 0;
  await Promise.all(
    callers.map(async (tracker) => {
      for (; performance.now() - start < THROUGHPUT_MS; calls++) await call(tracker);
    }),
  );
  await callers[0]?.flush();
  return { name, value: (calls * 1000) / (performance.now() - start), unit: 'calls a second' };
}

/** A store that is slower than its default `timeoutMs` fails here. */
async function burst(name: string, callers: readonly CostTracker[]): Promise<Figure> {
  const start = performance.now();
  await Promise.all(callers.map(call));
  const value = performance.now() - start;
  await callers[0]?.flush();
  return { name, value, unit: 'ms' };
}

function scansOf(name: string, plans: readonly QueryPlan[]): Figure {
  return {
    name: `${name}, plans at a million rows`,
    value: plans.filter(({ scans }) => scans.length > 0).length,
    unit: 'that scan a table',
    target: { atMost: 0 },
    detail: `of ${plans.length}`,
  };
}
