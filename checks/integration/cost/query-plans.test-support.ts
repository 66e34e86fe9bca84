// Finds the plan of each statement that a budget store sends, for a test and for the benchmark.
import { randomUUID } from 'node:crypto';
import type { BudgetStore } from '@agentrig/cost';
import { postgresBudgetStore, sqliteBudgetStore } from '@agentrig/cost/sql';
import type Libsql from 'libsql';
import type { Pool } from 'pg';

export interface QueryPlan {
  readonly statement: string;
  /** The steps that read all of a table or of an index. */
  readonly scans: readonly string[];
}

interface PostgresPlanNode {
  readonly 'Node Type': string;
  readonly 'Index Cond'?: string;
  readonly Plans?: readonly PostgresPlanNode[];
}

/** The latest parameters of each statement. */
type Sent = Map<string, unknown[]>;

const READS_OR_WRITES_BUDGETS = /^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\b.*_budget_/s;
const TIMEOUT_MS = 50_000;

/** The plans without statistics, and then with them. */
export async function sqlitePlans(
  database: Libsql.Database,
  prefix: string,
  rows: number,
): Promise<QueryPlan[]> {
  const sent: Sent = new Map();
  const recording = {
    exec: (text: string) => database.exec(text),
    prepare: (text: string) => ({
      all(...values: unknown[]) {
        sent.set(text, values);
        const prepared = database.prepare(text);
        if (prepared.reader !== false) return prepared.all(...values);
        prepared.run(...values);
        return [];
      },
    }),
  };
  await sendEveryStatement(sqliteBudgetStore(recording, { prefix, timeoutMs: TIMEOUT_MS }));
  database.exec(fillTables(prefix, rows));

  const explain = async (text: string, values: unknown[]) =>
    (database.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...values) as { detail: string }[])
      .map(({ detail }) => detail)
      .filter((detail) => /^SCAN (?!json_each)|AUTOMATIC/.test(detail));
  const before = await plansOf(sent, explain);
  database.exec('ANALYZE');
  return [...before, ...(await plansOf(sent, explain))];
}

/** The plans without statistics, and then with them. */
export async function postgresPlans(
  pool: Pool,
  prefix: string,
  rows: number,
): Promise<QueryPlan[]> {
  const sent: Sent = new Map();
  const recordOn = (target: Pick<Pool, 'query'>) => (text: string, values: unknown[]) => {
    sent.set(text, values);
    return target.query(text, values);
  };
  const recording = {
    totalCount: 0,
    query: recordOn(pool),
    async connect() {
      const connection = await pool.connect();
      return { query: recordOn(connection), on() {}, off() {}, release: connection.release };
    },
  };
  await sendEveryStatement(postgresBudgetStore(recording, { prefix, timeoutMs: TIMEOUT_MS }));
  await pool.query(fillTables(prefix, rows));

  const explain = async (text: string, values: unknown[]) => {
    const { rows: explained } = await pool.query(`EXPLAIN (FORMAT JSON) ${text}`, values);
    return scansIn(explained[0]['QUERY PLAN'][0].Plan);
  };
  const before = await plansOf(sent, explain);
  await pool.query(`ANALYZE ${prefix}_budget_totals, ${prefix}_budget_charges`);
  return [...before, ...(await plansOf(sent, explain))];
}

function scansIn({
  'Node Type': type,
  'Index Cond': bound,
  Plans = [],
}: PostgresPlanNode): string[] {
  const isScan = type === 'Seq Scan' || (type.includes('Index') && bound === undefined);
  return [...(isScan ? [type] : []), ...Plans.flatMap(scansIn)];
}

/** Many requests at once, of which some are refused, and a reading. The first request sweeps. */
async function sendEveryStatement(store: BudgetStore): Promise<void> {
  const shared = { key: 'all', period: 'day', limitPicoUsd: 100n, warnAtPicoUsd: 80n } as const;
  const reserve = (key: string) =>
    store.reserve({ id: randomUUID(), picoUsd: 1n, budgets: [shared, { ...shared, key }] });
  await reserve('first');
  await Promise.all(Array.from({ length: 200 }, (_, tenant) => reserve(`${tenant}`)));
  await store.status(shared);
}

/** One charge in a hundred is an open hold, and all of those are on the one shared budget. */
function fillTables(prefix: string, rows: number): string {
  const numbers = `WITH RECURSIVE numbers (n) AS
    (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${rows})`;
  const later = `${Date.now() + 3_600_000} + n`;
  const ifOpen = (value: string) => `CASE WHEN n % 100 = 0 THEN ${value} END`;
  const epoch = `(SELECT epoch FROM ${prefix}_budget_totals WHERE id = '["day","all"]')`;
  return `
    ${numbers} INSERT INTO ${prefix}_budget_totals
      SELECT 'budget ' || n, 'epoch ' || n, '1', '1', '{}', ${later}, ${later} FROM numbers;
    ${numbers} INSERT INTO ${prefix}_budget_charges
      SELECT 'charge ' || n, ${ifOpen(epoch)}, ${ifOpen("'1'")}, ${ifOpen(later)}, ${later} FROM numbers`;
}

function plansOf(
  sent: Sent,
  explain: (text: string, values: unknown[]) => Promise<string[]>,
): Promise<QueryPlan[]> {
  return Promise.all(
    [...sent]
      .filter(([statement]) => READS_OR_WRITES_BUDGETS.test(statement))
      .map(async ([statement, values]) => ({ statement, scans: await explain(statement, values) })),
  );
}
