import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { postgresJournal, sqliteJournal } from '@agentrig/trace/sql';
import { journalContract } from '@agentrig/trace/testing';
import Libsql from 'libsql';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';

const databases = openTestDatabases();
afterAll(databases.close);

const timeoutMs = 30_000;
const LEASE = { id: 'run', tenant: undefined, owner: 'first' };
const NEW = { from: [], setup: '{}' };
const entriesAt = (offset, ...entries) => ({ offset, entries, spentUsd: 0 });

describe.each([
  ...databases.sqlite.map(([name, source]) => [name, sqliteJournal, source]),
  ...databases.postgres.map(([name, client]) => [name, postgresJournal, client]),
])('on %s', (_, makeJournal, source) => {
  const prefix = databases.newPrefix();
  const cases = journalContract(({ leaseMs }) =>
    makeJournal(source, { prefix, timeoutMs, leaseMs }),
  );
  for (const { name, run } of cases) test.concurrent(name, run);

  test('a prune of every tenant goes by the last change, and past one transaction', async () => {
    const store = makeJournal(source, { prefix: databases.newPrefix(), timeoutMs });
    const leases = [undefined, 'a', 'b'].map((tenant) => ({ ...LEASE, tenant }));
    for (const lease of leases) await store.open(lease, NEW);
    await store.write(leases[0], entriesAt(0, ...Array(5_000).fill('1')));
    const filter = { statuses: ['running'], olderThanMs: 0, limit: Infinity };
    expect(await store.prune({ ...filter, olderThanMs: Infinity })).toEqual([]);
    expect(await store.list({ limit: Infinity, since: 0.5 })).toHaveProperty('runs.length', 3);
    expect(await store.prune(filter)).toEqual(leases.map(({ id, tenant }) => ({ id, tenant })));
  });
});

describe('the tables', () => {
  test('keep the format in which runs are stored', async () => {
    const database = new Libsql(':memory:');
    const store = sqliteJournal(database);
    await store.open(LEASE, NEW);
    const waits = [{ id: 'w', kind: 'approval', detail: '{}' }];
    await store.close(LEASE, { ...entriesAt(0, '"é"', 'a\0'), status: 'paused', waits });
    const rowsOf = (table) => database.prepare(`SELECT * FROM agentrig_${table}`).all();
    expect(rowsOf('versions')).toEqual([{ name: 'journal', version: 1 }]);
    expect(rowsOf('runs')).toMatchObject([
      { id: '[null,"run"]', tenant: '[null]', waits: JSON.stringify(waits), entry_count: 2 },
    ]);
    expect(rowsOf('run_entries').map(({ entry }) => entry)).toEqual(['"é"', '\\"a\\u0000"']);
  });

  test('are refused if a later release has migrated them', async () => {
    const database = new Libsql(':memory:');
    await sqliteJournal(database).get(LEASE);
    database.exec('UPDATE agentrig_versions SET version = 2');
    await expect(sqliteJournal(database).open(LEASE, NEW)).rejects.toThrow('Upgrade agentrig');
  });

  test('never give a run that has lost an entry', async () => {
    const database = new Libsql(':memory:');
    const store = sqliteJournal(database);
    await store.open(LEASE, NEW);
    await store.close(LEASE, { ...entriesAt(0, '1', '2'), status: 'failed' });
    database.exec('DELETE FROM agentrig_run_entries WHERE place = 0');
    await expect(store.entries(LEASE)).rejects.toThrow('has 1 of its 2 entries');
    await expect(store.open(LEASE, { from: ['failed'] })).rejects.toThrow('has 1 of its 2 entries');
    expect(await store.get(LEASE)).toMatchObject({ status: 'stalled' });
  });
});

describe.skipIf(databases.postgres.length === 0)('PostgreSQL', () => {
  const pool = new Map(databases.postgres).get('pg');

  /** A journal whose statements are carried out, but not committed until `commit` is called. */
  async function slowJournal(prefix) {
    const connection = await pool.connect();
    onTestFinished(() => connection.release(true));
    await connection.query('BEGIN');
    const client = {
      totalCount: 0,
      connect: () => pool.connect(),
      query: (text, values) => connection.query(text, values),
    };
    const store = postgresJournal(client, { prefix, timeoutMs });
    return { store, commit: () => connection.query('COMMIT') };
  }

  async function untilBlocked(prefix) {
    const text = `SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE $1`;
    const blocked = async () => (await pool.query(text, [`%${prefix}\\_run%`])).rowCount;
    await expect.poll(blocked, { timeout: timeoutMs, interval: 5 }).toBe(1);
  }

  async function setUp(options) {
    const prefix = databases.newPrefix();
    const store = postgresJournal(pool, { prefix, timeoutMs, ...options });
    await postgresJournal(pool, { prefix, timeoutMs }).open(LEASE, NEW);
    return { prefix, store, slow: await slowJournal(prefix) };
  }

  const takeOver = (store) => store.open({ ...LEASE, owner: 'second' }, { from: ['running'] });

  test('a write is one statement', async () => {
    const store = postgresJournal(pool, { prefix: databases.newPrefix(), timeoutMs });
    await store.open(LEASE, NEW);
    const [query, connect] = [vi.spyOn(pool, 'query'), vi.spyOn(pool, 'connect')];
    onTestFinished(() => void vi.restoreAllMocks());
    await store.write(LEASE, entriesAt(0, '1', '2'));
    expect([query.mock.calls.length, connect.mock.calls.length]).toEqual([1, 1]);
  });

  test("open waits for the last owner's write, and gives its entries", async () => {
    const { prefix, store, slow } = await setUp();
    await slow.store.write(LEASE, entriesAt(0, '1'));
    const opening = takeOver(store);
    await untilBlocked(prefix);
    await slow.commit();
    expect(await opening).toMatchObject({ isOwned: true, entries: ['1'] });
  });

  test('a write that began before the run was taken commits nothing', async () => {
    const { prefix, store, slow } = await setUp();
    await takeOver(slow.store);
    const writing = store.write(LEASE, entriesAt(0, '1'));
    await untilBlocked(prefix);
    await slow.commit();
    expect([await writing, await store.entries(LEASE)]).toEqual([false, []]);
  });

  test('a prune also removes the entries of a write that it had to wait for', async () => {
    const { prefix, store, slow } = await setUp();
    await slow.store.write(LEASE, entriesAt(0, '1'));
    const pruning = store.prune({ statuses: ['running'], olderThanMs: 0, limit: 1 });
    await untilBlocked(prefix);
    await slow.commit();
    expect(await pruning).toHaveLength(1);
    expect((await pool.query(`SELECT * FROM ${prefix}_run_entries`)).rows).toEqual([]);
  });

  test('an open that timed out gives the run back if it gets it after all', async () => {
    const { store, slow } = await setUp({ timeoutMs: 200 });
    await expect.poll(() => store.get(LEASE), { timeout: timeoutMs }).toBeDefined();
    await slow.store.write(LEASE, { offset: 0, entries: ['1'], spentUsd: 0.5 });
    await expect(takeOver(store)).rejects.toThrow('did not answer within 200 ms');
    await slow.commit();
    const released = { status: 'stalled', attempts: 2, spentUsd: 0.5 };
    await expect.poll(() => store.get(LEASE), { timeout: 10_000 }).toMatchObject(released);
  });
});

test.each([
  [{ leaseMs: 0 }, 'leaseMs must be'],
  [{ leaseMs: Infinity }, 'leaseMs must be'],
  [{ leaseMs: '5' }, 'leaseMs must be'],
  [{ lease: 5 }, 'sqliteJournal has no option "lease"'],
])('the options %o are refused', (options, message) => {
  expect(() => sqliteJournal(':memory:', options)).toThrow(message);
});

test('a lease lasts 15 seconds, and a cursor must come from a list', async () => {
  const store = sqliteJournal(':memory:');
  expect(store.leaseMs).toBe(15_000);
  await expect(store.list({ limit: 1, cursor: 'next' })).rejects.toThrow('cursor must be');
});
