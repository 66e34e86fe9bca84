import '@agentrig/internal/testing/network-guard';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgenticGate, type GateStore } from '@agentrig/gate';
import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { fileOpener } from '@agentrig/internal/sql/sqlite-file';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import Libsql from 'libsql';
import { Pool } from 'pg';
import { z } from 'zod';
import {
  type Plan,
  postgresPlans,
  sqlitePlans,
} from '../../integration/gate/sql-plans.test-support.js';
import { type Figure, medianNs, report } from '../measure.js';

const ROWS = 1_000_000;
const THROUGHPUT_MS = 3_000;
/** What the rig gives its gate. */
const RIG_MAX_REPEATS = 3;
const timeoutMs = 60_000;

const schema = z.object({ orderId: z.string(), amount: z.number().positive() });
const bareTable = (name: string): string => `CREATE TABLE ${name} (id TEXT PRIMARY KEY, args TEXT)`;
const newOrder = () => ({ orderId: crypto.randomUUID(), amount: 25 });

await onSqlite();
if (postgresUrl) await onPostgres();

async function onSqlite(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-bench-'));
  try {
    // The driver that a path would get.
    const database = fileOpener(join(folder, 'calls.db'))().connection;
    database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; ${bareTable('bare')}`);
    const insert = database.prepare('INSERT INTO bare VALUES (?, ?)') as Libsql.Statement;
    await measureCalls('SQLite', sqliteGateStore(database), (id, args) => insert.run(id, args));
    const large = new Libsql(join(folder, 'plans.db'));
    report([scansIn('SQLite', await sqlitePlans(large, 'agentrig', ROWS))]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function onPostgres(): Promise<void> {
  const databases = openTestDatabases();
  const pool = new Pool({ connectionString: postgresUrl });
  try {
    const prefix = databases.newPrefix();
    await pool.query(bareTable(`${prefix}_bare`));
    await measureCalls('PostgreSQL', postgresGateStore(pool, { prefix, timeoutMs }), (id, args) =>
      pool.query(`INSERT INTO ${prefix}_bare VALUES ($1, $2)`, [id, args]),
    );
    report([scansIn('PostgreSQL', await postgresPlans(pool, databases.newPrefix(), ROWS))]);
  } finally {
    await pool.end();
    await databases.close();
  }
}

async function measureCalls(
  database: string,
  store: GateStore,
  insert: (id: string, args: string) => unknown,
): Promise<void> {
  const [plain, guarded] = [refunder(store), refunder(store, RIG_MAX_REPEATS)];
  function bare(): unknown {
    const order = newOrder();
    return insert(order.orderId, JSON.stringify(order));
  }
  const ns = await medianNs({ bare, plain, guarded });
  const besideBare = (callNs: number): Omit<Figure, 'name'> => ({
    value: callNs / ns.bare,
    unit: 'x a committed insert',
    detail: `${Math.round(callNs / 1_000)} µs against ${Math.round(ns.bare / 1_000)} µs`,
  });
  report([
    { name: `${database}, once call`, ...besideBare(ns.plain), target: { atMost: 3 } },
    { name: `${database}, once call with the loop guard`, ...besideBare(ns.guarded) },
    await throughput(`${database}, 1 caller`, plain, 1),
    await throughput(`${database}, 64 callers`, plain, 64),
    await throughput(`${database}, 1 caller with the loop guard`, guarded, 1),
    await throughput(`${database}, 64 callers with the loop guard`, guarded, 64),
  ]);
}

/** Each call refunds a new order in a scope of its own. */
function refunder(store: GateStore, maxRepeats?: number): () => Promise<void> {
  const gate = new AgenticGate({ store, maxRepeats }).registerTool({
    name: 'refund',
    schema,
    once: ({ orderId }) => orderId,
    execute: async ({ amount }) => amount,
  });
  return async () => {
    const order = newOrder();
    const call = { tenant: 'acme', scope: order.orderId };
    const result = await gate.interceptAndExecute('refund', order, call);
    if (!result.success) throw new Error(result.error);
  };
}

async function throughput(
  name: string,
  call: () => Promise<void>,
  callers: number,
): Promise<Figure> {
  const start = performance.now();
  let calls = 0;
  async function keepCalling(): Promise<void> {
    for (; performance.now() - start < THROUGHPUT_MS; calls++) await call();
  }
  await Promise.all(Array.from({ length: callers }, keepCalling));
  return { name, value: (calls * 1_000) / (performance.now() - start), unit: 'calls/s' };
}

function scansIn(database: string, plans: readonly Plan[]): Figure {
  const scanning = plans.filter(({ scans }) => scans);
  return {
    name: `${database}, plans that scan a table of a million rows`,
    value: scanning.length,
    unit: `of ${plans.length}`,
    target: { atMost: 0 },
    detail: scanning.map(({ statement, steps }) => `${statement}\n${steps}`).join('\n'),
  };
}
