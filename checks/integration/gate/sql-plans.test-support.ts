// Finds the statements of the gate's SQL stores that would scan a table. The public contract makes
// a store send all that it has, and the database then explains each.

import type { GateStore } from '@agentrig/gate';
import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { gateStoreContract } from '@agentrig/gate/testing';
import type Libsql from 'libsql';
import type { Pool, PoolClient } from 'pg';

/** How the database would carry out one statement. */
export interface Plan {
  readonly statement: string;
  readonly steps: string;
  readonly scans: boolean;
}

/** The last parameters with which each statement was sent. */
type Sent = Map<string, unknown[]>;

const OWN_STATEMENT = /^\s*(SELECT|INSERT|UPDATE|DELETE)\b.*_(once|kept_keys|circuits|repeats)\b/s;
/** It is rare, and an index by tenant would slow every call. */
const ERASES_TENANT = /SET args = 'null'/;
const timeoutMs = 60_000;

/** Puts `rows` rows into each table of `prefix`, and gives the plans with and without statistics. */
export async function sqlitePlans(
  database: Libsql.Database,
  prefix: string,
  rows: number,
): Promise<Plan[]> {
  const sent: Sent = new Map();
  const recording = {
    exec: (text: string) => database.exec(text),
    prepare(text: string) {
      const prepared = database.prepare(text);
      const recorded =
        (method: 'all' | 'run') =>
        (...values: unknown[]) => {
          sent.set(text, values);
          return prepared[method](values);
        };
      return { reader: prepared.reader, all: recorded('all'), run: recorded('run') };
    },
  };
  const run = (text: string): unknown => database.exec(text);
  const store = sqliteGateStore(recording, { prefix, timeoutMs });
  return plansOf({ store, sent, run, prefix, rows }, (statement, values) => {
    const found = database.prepare(`EXPLAIN QUERY PLAN ${statement}`).all(values);
    const steps = (found as { detail: string }[]).map(({ detail }) => detail).join('\n');
    return { statement, steps, scans: /^SCAN /m.test(steps) };
  });
}

/** As `sqlitePlans`. */
export async function postgresPlans(pool: Pool, prefix: string, rows: number): Promise<Plan[]> {
  const sent: Sent = new Map();
  const recorded = (target: Pool | PoolClient) => (text: string, values: unknown[]) => {
    sent.set(text, values);
    return target.query(text, values);
  };
  const recording = {
    totalCount: 0,
    query: recorded(pool),
    async connect() {
      const connection = await pool.connect();
      const { on, off, release } = connection;
      const query = recorded(connection);
      return { query, on: on.bind(connection), off: off.bind(connection), release };
    },
  };
  const run = (text: string): unknown => pool.query(text);
  const store = postgresGateStore(recording, { prefix, timeoutMs });
  return plansOf({ store, sent, run, prefix, rows }, async (statement, values) => {
    const found = await pool.query(`EXPLAIN ${statement}`, values);
    const steps = found.rows.map((row) => row['QUERY PLAN']).join('\n');
    // An index that is read without a condition is read whole.
    return {
      statement,
      steps,
      scans: /Seq Scan|Index (Only )?Scan.*$(?!\n *Index Cond)/m.test(steps),
    };
  });
}

interface Subject {
  readonly store: GateStore;
  readonly sent: Sent;
  readonly prefix: string;
  readonly rows: number;
  run(text: string): unknown;
}

async function plansOf(
  { store, sent, run, prefix, rows }: Subject,
  explain: (statement: string, values: unknown[]) => Plan | Promise<Plan>,
): Promise<Plan[]> {
  // The first request creates the tables.
  await store.once.listUnknown();
  for (const text of fillings(prefix, rows)) await run(text);
  for (const check of gateStoreContract(() => store)) await check.run();

  const statements = [...sent].filter(
    ([text]) => OWN_STATEMENT.test(text) && !ERASES_TENANT.test(text),
  );
  const explainAll = () => Promise.all(statements.map(([text, values]) => explain(text, values)));
  const withoutStatistics = await explainAll();
  for (const table of ['once', 'kept_keys', 'circuits', 'repeats']) {
    await run(`ANALYZE ${prefix}_${table}`);
  }
  return [...withoutStatistics, ...(await explainAll())];
}

/** A tenth of the rows have expired, and one `once` key in 10,000 is unknown. */
function fillings(prefix: string, rows: number): string[] {
  const numbers = `WITH RECURSIVE numbers (n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${rows})`;
  const expiry = `${Date.now()} + CAST(n - ${rows / 10} AS BIGINT) * 1000`;
  const onceId = `'["refund",null,"' || n || '"]'`;
  return [
    `${numbers} INSERT INTO ${prefix}_once (id, started_at, expires_at, args, result)
      SELECT ${onceId}, 0, ${expiry}, '{}', '1' FROM numbers WHERE n % 10000 > 0`,
    `${numbers} INSERT INTO ${prefix}_once (id, token, started_at, lease_ends_at, args)
      SELECT ${onceId}, 't', 0, 0, '{}' FROM numbers WHERE n % 10000 = 0`,
    `${numbers} INSERT INTO ${prefix}_kept_keys (once_id, run)
      SELECT ${onceId}, 'run ' || n FROM numbers WHERE n % 2 = 0`,
    `${numbers} INSERT INTO ${prefix}_circuits (id, expires_at, state)
      SELECT '["refund"] [null,"' || n || '"]', ${expiry}, '{}' FROM numbers`,
    `${numbers} INSERT INTO ${prefix}_repeats (id, expires_at, state)
      SELECT '[null,"' || n || '","call"]', ${expiry}, '{}' FROM numbers`,
  ];
}
