import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { postgresState, sqliteState } from '@agentrig/all/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import Libsql from 'libsql';
import { Pool } from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { shopOn } from './shop.test-support.js';

const COMMAND = join(import.meta.dirname, '../../../packages/all/bin/agentrig.js');
const printed = (...args) =>
  execFileSync(process.execPath, [COMMAND, 'state', 'schema', ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  });

test('it makes the SQLite tables that first use does, and may be applied twice', async () => {
  const [byHand, byUse] = [new Libsql(':memory:'), new Libsql(':memory:')];
  byHand.exec(printed('--dialect', 'sqlite', '--prefix', 'shop').repeat(2));
  const state = sqliteState(byUse, { prefix: 'shop' });
  const shop = shopOn(state);
  await Promise.all([shop.refund(), shop.spend(), state.journal.list({ limit: 1 })]);
  for (const table of ['name, sql FROM sqlite_master', '* FROM shop_versions']) {
    const rowsOf = (database) => database.prepare(`SELECT ${table} ORDER BY name`).all();
    expect(rowsOf(byHand)).toEqual(rowsOf(byUse));
  }
});

test('--json has the same statements, and a bad prefix is refused', () => {
  const { statements, ...settings } = JSON.parse(printed('--json'));
  expect(settings).toEqual({ dialect: 'postgres', prefix: 'agentrig' });
  expect(`${statements.join(';\n\n')};\n`).toBe(printed());
  expect(() => printed('--prefix', 'a;b')).toThrow('prefix must be');
});

test.skipIf(!postgresUrl)('a role that may not run DDL works once the SQL is applied', async () => {
  const name = `agentrig_${crypto.randomUUID().slice(0, 8)}`;
  const admin = new Pool({ connectionString: postgresUrl, options: `-c search_path=${name}` });
  const options = `-c search_path=${name} -c role=${name}`;
  const application = new Pool({ connectionString: postgresUrl, options });
  onTestFinished(async () => {
    await application.end();
    await admin.query(`DROP SCHEMA ${name} CASCADE; DROP ROLE ${name}`);
    await admin.end();
  });
  await admin.query(
    `CREATE ROLE ${name}; CREATE SCHEMA ${name}; GRANT USAGE ON SCHEMA ${name} TO ${name}`,
  );

  const state = postgresState(application);
  const shop = shopOn(state);
  expect(await shop.refund()).toMatchObject({
    reason: 'store-unavailable',
    error: expect.stringMatching(/permission denied.*agentrig state schema/),
  });

  await admin.query(printed().repeat(2));
  await admin.query(
    `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${name} TO ${name}`,
  );
  expect(await shop.refund()).toMatchObject({ data: 'paid' });
  await shop.spend();
  await expect(shop.spend()).rejects.toMatchObject({ name: 'BudgetExceededError' });
  const lease = { id: 'run', tenant: undefined, owner: 'me' };
  await state.journal.open(lease, { from: [], setup: '{}' });
  expect(await state.journal.write(lease, { offset: 0, entries: ['1'], spentUsd: 0 })).toBe(true);
});
