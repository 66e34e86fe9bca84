import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Budget, BudgetStoreError, createRig, memoryGateStore } from '@agentrig/all';
import { redisBudgetStore, redisGateStore } from '@agentrig/all/redis';
import { postgresState, sqliteBudgetStore, sqliteGateStore, sqliteState } from '@agentrig/all/sql';
import { Redis as Upstash } from '@upstash/redis';
import { build } from 'esbuild';
import Libsql from 'libsql';
import PromiseLibsql from 'libsql/promise';
import { Client } from 'pg';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../rig/agent.test-support.js';
import { shopOn } from './shop.test-support.js';

const newPath = () => join(temporaryFolder(), 'agentrig.db');

test('a second rig on the file, as after a restart, neither pays nor spends again', async () => {
  const path = newPath();
  const [first, second] = [shopOn(sqliteState(path)), shopOn(sqliteState(path))];
  expect(await first.refund()).toMatchObject({ data: 'paid' });
  await first.spend();
  expect(await second.refund()).toMatchObject({ data: 'paid', repeated: true });
  expect(second.payments).toEqual([]);
  await expect(second.spend()).rejects.toMatchObject({ name: 'BudgetExceededError' });
});

test("the journal's tables join those of a database that has none, and take leaseMs", async () => {
  const path = newPath();
  const before = shopOn({ gate: sqliteGateStore(path), budgets: sqliteBudgetStore(path) });
  await before.refund();
  const state = sqliteState(path, { leaseMs: 500, holdTtlMs: 1_000 });
  const lease = { id: 'run', tenant: undefined, owner: 'me' };
  expect(await state.journal.open(lease, { from: [], setup: '{}' })).toHaveProperty(
    'isOwned',
    true,
  );
  expect(state.journal.leaseMs).toBe(500);
  expect(await shopOn(state).refund()).toMatchObject({ repeated: true });
});

test("the gate's own store takes the place of the state's", async () => {
  const state = sqliteState(newPath());
  await shopOn(state).refund();
  expect(await shopOn(state, { store: memoryGateStore() }).refund()).not.toHaveProperty(
    'repeated',
    true,
  );
});

test("the file is made on first use, in a folder that was missing, and is its owner's alone", async () => {
  const parent = temporaryFolder();
  const folder = join(parent, 'data');
  const shop = shopOn(sqliteState(join(folder, 'agentrig.db')));
  expect(readdirSync(parent)).toEqual([]);
  await shop.refund();
  const modes = readdirSync(folder).map((file) => [
    file,
    statSync(join(folder, file)).mode & 0o777,
  ]);
  expect(modes.sort()).toEqual([
    ['agentrig.db', 0o600],
    ['agentrig.db-shm', 0o600],
    ['agentrig.db-wal', 0o600],
  ]);
});

test.each(['x', '{"not":"a database"}', 'Dear diary\n'.repeat(1000)])(
  'a file that is not a database is left as it is, and nothing runs (%#)',
  async (text) => {
    const path = newPath();
    writeFileSync(path, text);
    const shop = shopOn(sqliteState(path));
    expect(await shop.refund()).toMatchObject({
      reason: 'store-unavailable',
      error: expect.stringContaining(`${path}: file is not a database`),
    });
    await expect(shop.spend()).rejects.toBeInstanceOf(BudgetStoreError);
    expect([shop.payments, readFileSync(path, 'utf8')]).toEqual([[], text]);
  },
);

test('opening a path again and again, as hot reloads do, takes no more file descriptors', async () => {
  const path = newPath();
  await shopOn(sqliteState(path)).refund();
  const before = readdirSync('/dev/fd').length;
  const shops = Array.from({ length: 30 }, () => shopOn(sqliteState(path)));
  for (const shop of shops) expect(await shop.refund()).toMatchObject({ repeated: true });
  expect(readdirSync('/dev/fd').length - before).toBeLessThan(10);
});

test('a driver with promises is refused', async () => {
  expect(await shopOn(sqliteState(new PromiseLibsql(newPath()))).refund()).toMatchObject({
    reason: 'store-unavailable',
    error: expect.stringContaining('must be synchronous'),
  });
});

test('a folder in place of the file is refused', async () => {
  const path = newPath();
  mkdirSync(path);
  expect(await shopOn(sqliteState(path)).refund()).toMatchObject({ reason: 'store-unavailable' });
});

test.each(['deleted', 'replaced'])('nothing runs on a file that was %s while open', async (how) => {
  const path = newPath();
  const shop = shopOn(sqliteState(path));
  await shop.refund('A1');
  await shop.spend();
  rmSync(dirname(path), { recursive: true });
  if (how === 'replaced') await shopOn(sqliteState(path)).refund('A2');
  expect(await shop.refund('A2')).toMatchObject({
    reason: 'store-unavailable',
    error: expect.stringContaining('was deleted or replaced'),
  });
  await expect(shop.spend()).rejects.toBeInstanceOf(BudgetStoreError);
  expect(shop.payments).toEqual(['A1']);
});

test.each(['mjs', 'cjs'])('a path works in a bundle (%s)', async (extension) => {
  const folder = temporaryFolder();
  const checks = join(import.meta.dirname, '../..');
  symlinkSync(join(checks, 'node_modules'), join(folder, 'node_modules'));
  const outfile = join(folder, `bundle.${extension}`);
  const contents = `import { sqliteState } from '@agentrig/all/sql';
    sqliteState('agentrig.db').gate.once.listUnknown().then(console.log);`;
  await build({
    stdin: { contents, resolveDir: checks },
    outfile,
    bundle: true,
    platform: 'node',
    format: extension === 'cjs' ? 'cjs' : 'esm',
    logLevel: 'error',
  });
  expect(execFileSync(process.execPath, [outfile], { cwd: folder, encoding: 'utf8' })).toBe('[]\n');
});

describe("the application's own connection", () => {
  test('keeps a long busy timeout, which does not freeze the process while the file is locked', async () => {
    const path = newPath();
    const [database, other] = [new Libsql(path, { timeout: 20_000 }), new Libsql(path)];
    const shop = shopOn(sqliteState(database, { timeoutMs: 30_000 }));
    await shop.refund('first');
    other.exec('BEGIN IMMEDIATE');
    const waits = [];
    const exec = database.exec.bind(database);
    const busyTimeout = () => database.prepare('PRAGMA busy_timeout').all()[0].timeout;
    database.exec = (text) => {
      if (text.startsWith('BEGIN')) waits.push(busyTimeout());
      return exec(text);
    };
    const refunding = shop.refund('A1');
    await expect.poll(() => waits.length).toBeGreaterThan(1);
    other.exec('COMMIT');
    expect(await refunding).toMatchObject({ data: 'paid' });
    expect([Math.max(...waits), busyTimeout()]).toEqual([20, 20_000]);
  });

  test('is set to WAL, full syncs and a busy timeout', async () => {
    const database = new Libsql(newPath(), { timeout: 0 });
    database.exec('PRAGMA synchronous = OFF');
    await shopOn(sqliteState(database)).refund();
    const [mode, synchronous, busy] = ['journal_mode', 'synchronous', 'busy_timeout'].map(
      (name) => Object.values(database.prepare(`PRAGMA ${name}`).all()[0])[0],
    );
    expect([mode, synchronous]).toEqual(['wal', 2]);
    expect(busy).toBeGreaterThan(0);
  });

  test.each(['before', 'after'])(
    'cannot roll a claim back, with a transaction that began %s the first use',
    async (when) => {
      const database = new Libsql(newPath());
      const shop = shopOn(sqliteState(database, { timeoutMs: 30_000 }));
      if (when === 'after') await shop.refund('first');
      database.exec('BEGIN');
      const refunding = shop.refund('A1');
      await sleep(50);
      expect(shop.payments).not.toContain('A1');
      database.exec('ROLLBACK');
      expect(await refunding).toMatchObject({ data: 'paid' });
      expect(await shop.refund('A1')).toMatchObject({ repeated: true });
    },
  );
});

describe('a mistake is refused at once', () => {
  const url = 'postgres://user:hunter2@127.0.0.1:1/shop';

  test.each([
    ['a URL as a path', () => sqliteState(url), 'got a URL'],
    ['an empty path', () => sqliteState(''), 'The path must be'],
    ['no database', () => sqliteState(undefined), 'database must be a path'],
    ['a URL as a client', () => postgresState(url), 'client must be a Pool'],
    ['a single connection', () => postgresState(new Client(url)), 'a single pg Client'],
    ['a URL as the state', () => createRig({ state: url }), 'state must be the result of'],
    [
      'an unknown option',
      () => sqliteState(':memory:', { prefx: 'a' }),
      'sqliteState has no option',
    ],
  ])('%s', (_, make, message) => {
    expect(make).toThrow(message);
    expect(make).not.toThrow('hunter2');
  });

  test.each([
    '',
    'Shop',
    'a-b',
    'a b',
    '1a',
    'a;drop table x',
    'pg_x',
    'sqlite',
    'a'.repeat(41),
    'a\n',
    5,
  ])('the prefix %j', (prefix) =>
    expect(() => sqliteState(':memory:', { prefix })).toThrow('prefix must be'),
  );

  test.each([redisGateStore, redisBudgetStore])("Upstash's REST client, by %o", (makeStore) => {
    const client = new Upstash({
      url: 'http://127.0.0.1:1',
      token: 'test',
      enableTelemetry: false,
    });
    expect(() => makeStore(client)).toThrow('@upstash/redis is not supported');
  });
});

test('budgets of one state are reserved together', async () => {
  const { budgets: store } = sqliteState(':memory:');
  const [roomy, tight] = [5, 1e-6].map(
    (limitUsd) => new Budget({ limitUsd, key: String(limitUsd), store }),
  );
  const { cost } = createRig({ budgets: [roomy, tight] });
  await expect(cost.reserve('gpt-4o', { inputTokens: 1000, outputTokens: 0 })).rejects.toThrow();
  expect(await roomy.status()).toMatchObject({ heldUsd: 0, spentUsd: 0 });
});
