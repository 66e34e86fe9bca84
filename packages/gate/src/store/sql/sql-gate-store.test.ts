import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { gateStoreContract } from '@agentrig/gate/testing';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { afterAll, describe, test } from 'vitest';

const databases = openTestDatabases();
afterAll(databases.close);

describe.each([
  ...databases.sqlite.map(([name, source]) => [
    name,
    (options) => sqliteGateStore(source, options),
  ]),
  ...databases.postgres.map(([name, client]) => [
    name,
    (options) => postgresGateStore(client, options),
  ]),
])('%s', (_, open) => {
  const store = open({ prefix: databases.newPrefix(), timeoutMs: 30_000 });
  for (const { name, run } of gateStoreContract(() => store)) test(name, run);
});
