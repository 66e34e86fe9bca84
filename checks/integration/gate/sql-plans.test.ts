import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import Libsql from 'libsql';
import { afterAll, expect, test } from 'vitest';
import { postgresPlans, sqlitePlans } from './sql-plans.test-support.js';

const ROWS = 20_000;
/** Ten for `once`, three for kept keys, seven for circuits and four for repeats. */
const STATEMENTS = 24;

const databases = openTestDatabases();
afterAll(databases.close);

const statementsOf = (plans) => new Set(plans.map(({ statement }) => statement));

test('no statement scans a table of SQLite', async () => {
  const plans = await sqlitePlans(new Libsql(':memory:'), 'agentrig', ROWS);
  expect(plans.filter(({ scans }) => scans)).toEqual([]);
  expect(statementsOf(plans).size).toBe(STATEMENTS);
});

test.skipIf(!postgresUrl)('no statement scans a table of PostgreSQL', async () => {
  const plans = await postgresPlans(
    new Map(databases.postgres).get('pg'),
    databases.newPrefix(),
    ROWS,
  );
  expect(plans.filter(({ scans }) => scans)).toEqual([]);
  // The loser of a race for a circuit or a repeat reads again with a lock.
  expect(statementsOf(plans).size).toBe(STATEMENTS + 2);
});
