import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import Libsql from 'libsql';
import { afterAll, expect, it } from 'vitest';
import { postgresPlans, sqlitePlans } from './query-plans.test-support.js';

const ROWS = 20_000;

const databases = openTestDatabases();
afterAll(databases.close);
const [, pool] = databases.postgres.find(([name]) => name === 'pg') ?? [];

it('no statement of the SQLite budget store scans a table', async () => {
  const plans = await sqlitePlans(new Libsql(':memory:'), 'agentrig', ROWS);

  expect(plans).toHaveLength(2 * 8);
  expect(plans.filter(({ scans }) => scans.length > 0)).toEqual([]);
});

it.skipIf(!pool)('no statement of the PostgreSQL budget store scans a table', async () => {
  const plans = await postgresPlans(pool, databases.newPrefix(), ROWS);

  expect(plans).toHaveLength(2 * 6);
  expect(plans.filter(({ scans }) => scans.length > 0)).toEqual([]);
});
