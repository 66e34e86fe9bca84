import { GATE_SCHEMA } from '@agentrig/gate/internal';
import { postgresGateStore, sqliteGateStore } from '@agentrig/gate/sql';
import { gateStoreContract } from '@agentrig/gate/testing';
import { NOW } from '@agentrig/internal/sql/database';
import { postgresDatabase } from '@agentrig/internal/sql/postgres';
import { schemaStatements } from '@agentrig/internal/sql/schema';
import { sqliteDatabase } from '@agentrig/internal/sql/sqlite';
import { raw } from '@agentrig/internal/sql/statement';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import Libsql from 'libsql';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { declined, order, refundGate, times } from '../../gate.test-support.js';

const databases = openTestDatabases();
afterAll(databases.close);

const timeoutMs = 30_000;
const PATIENTLY = { timeout: 30_000 };
const TABLES = ['once', 'circuits', 'repeats'];
const RULES = { maxFailures: 2, cooldownMs: Number.POSITIVE_INFINITY, probeMs: 60_000 };
const CLAIM = { token: 't', args: '{}' };
const once = ({ orderId }) => orderId;
const keyOf = (key) => ({ toolName: 'refund', tenant: undefined, key });

/** Tables of their own. `run` sends SQL, in which `@` stands for the prefix and `NOW` for the time. */
function setUp(makeStore, source) {
  const prefix = databases.newPrefix();
  const database = (makeStore === sqliteGateStore ? sqliteDatabase : postgresDatabase)(
    source,
    timeoutMs,
  );
  const expand = (text) =>
    text.replaceAll('@', `${prefix}_`).replaceAll('NOW', NOW[database.dialect].texts[0]);
  const run = (text) => database.write(raw(expand(text)));
  const count = async (from) => Number((await run(`SELECT count(*) AS n FROM ${from}`))[0].n);
  const newStore = () => makeStore(source, { prefix, timeoutMs });
  return { prefix, dialect: database.dialect, run, count, newStore, store: newStore() };
}

describe.each([
  ...databases.sqlite.map(([name, source]) => [name, () => setUp(sqliteGateStore, source)]),
  ...databases.postgres.map(([name, client]) => [name, () => setUp(postgresGateStore, client)]),
])('%s', (_, open) => {
  const shared = open().store;
  for (const { name, run } of gateStoreContract(() => shared)) test(name, run);

  test('a sweep spares the keys that a run keeps', async () => {
    const { store, newStore, run, count } = open();
    await store.once.keep(keyOf('kept'), 'run');
    for (const key of ['kept', 'other']) await store.once.complete(keyOf(key), CLAIM, '1', 60_000);
    await run('UPDATE @once SET expires_at = 1');
    await newStore().once.claim(keyOf('new'), CLAIM, 60_000);
    await vi.waitFor(async () => expect(await count('@once')).toBe(2), PATIENTLY);
    expect(await store.once.inspect(keyOf('kept'))).toMatchObject({ state: 'done' });
  });

  test('rows keep their format, and all expire but the unresolved', async () => {
    const { store, run } = open();
    const { refund, execute, reasons } = refundGate({ once }, { store, maxRepeats: 3 });
    await refund(order, { tenant: 'acme' });
    execute.mockImplementation(declined);
    await refund({ ...order, orderId: 'A2' }, { scope: 's' });
    await reasons(3, {}, { scope: 'open' });
    const lines = [];
    for (const table of TABLES) {
      const rows = await run(`SELECT id, expires_at - NOW AS ttl FROM @${table} ORDER BY id`);
      for (const { id, ttl } of rows) {
        lines.push(`${table} ${id} ${ttl === null ? 'never' : Math.round(ttl / 3_600_000)}`);
      }
    }
    expect(lines).toEqual([
      'once ["refund","acme","A1"] 24',
      'once ["refund",null,"A2"] never',
      'circuits ["refund"] [null,"open"] 720',
      'circuits ["refund"] [null,"s"] 24',
      'repeats ["acme",null,"1dv9dsd-5i9zw9"] 1',
      'repeats ["acme",null] 1',
      'repeats [null,"open","1i0jtmf-1g6vtze"] 1',
      'repeats [null,"open","8smjbb-1h94vq1"] 1',
      'repeats [null,"s","1r200hq-10gmxys"] 1',
      'repeats [null,"s"] 1',
    ]);
  });

  test.each([
    ['quotes', `'; DROP TABLE x; -- " \\ ? $1`],
    ['a NUL character', 'a\0b'],
    ['a lone surrogate', 'a\ud800'],
    ['the longest text that is kept as it is', '€'.repeat(240)],
    ['a megabyte', `${'x'.repeat(2 ** 20)}\0\udc00`],
  ])('%s can be a key, tenant, scope, turn and result', async (_, text) => {
    const { gate, refund, execute, events } = refundGate(
      { once },
      { store: shared, maxRepeats: 9 },
    );
    const args = { ...order, orderId: text };
    const call = { tenant: text, scope: text, turn: text };
    await refund({}, call);
    execute.mockImplementationOnce(declined).mockImplementation(() => text);
    expect((await refund(args, call)).reason).toBe('outcome-unknown');
    const listed = (await gate.listUnresolved()).filter(({ key }) => key === text);
    expect(listed).toMatchObject([{ toolName: 'refund', tenant: text, args }]);
    expect(await gate.resolveOnce('refund', text, { happened: false }, listed[0])).toBe(true);

    expect(await refund(args, call)).toEqual({ success: true, data: text });
    expect(await refund(args, call)).toEqual({ success: true, data: text, repeated: true });
    expect(await refund({ ...order, orderId: `${text}!` }, call)).not.toHaveProperty('repeated');
    expect(events.filter(({ type }) => type === 'gate.store_failed')).toEqual([]);
  });

  test("a tool's reset reaches long names and scopes, and no tool with a similar name", async () => {
    const long = 'x'.repeat(300);
    const names = ['a', long, 'a"] ["', 'a ', 'A', `${long}y`];
    const ids = names.flatMap((toolName) => [{ toolName }, { toolName, scope: long }]);
    const failure = { token: 't', probe: undefined };
    for (const id of ids) await shared.circuits.recordFailure(id, failure, RULES);
    for (const name of ['a', long]) await shared.circuits.reset(name, undefined);
    const admissions = await Promise.all(ids.map((id) => shared.circuits.admit(id, RULES)));
    expect(admissions.map(({ failures }) => failures).join('')).toBe('000011111111');
  });

  test('a call keeps an open circuit for 30 more days, and expired counts start again', async () => {
    const { store, run, count } = open();
    const options = { store, cooldownMs: Number.POSITIVE_INFINITY, maxRepeats: 3 };
    const { reasons } = refundGate({}, options);
    const threeFailures = ['validation', 'validation', 'validation'];
    expect(await reasons(4, {})).toEqual([...threeFailures, 'loop']);
    await run('UPDATE @circuits SET expires_at = NOW + 600000');
    expect(await reasons(1)).toEqual(['circuit-open']);
    expect(await count(`@circuits WHERE expires_at > NOW + ${29 * 86_400_000}`)).toBe(1);

    for (const table of ['circuits', 'repeats']) await run(`UPDATE @${table} SET expires_at = NOW`);
    expect(await reasons(4, {})).toEqual([...threeFailures, 'loop']);
  });

  test("leases and cooldowns follow the database's clock", async () => {
    const { store } = open();
    const { reasons } = refundGate({}, { store, cooldownMs: 600_000 });
    await store.once.claim(keyOf('A1'), CLAIM, 600_000);
    await reasons(3, {});
    vi.setSystemTime(Date.now() + 1e9);
    onTestFinished(() => void vi.useRealTimers());
    expect((await store.once.inspect(keyOf('A1'))).state).toBe('running');
    expect(await reasons(1)).toEqual(['circuit-open']);
  });

  test('a new process removes a batch of expired rows from each table, and no open record', async () => {
    const { store, newStore, run, count } = open();
    await store.once.claim(keyOf('lapsed'), CLAIM, 1);
    await store.once.complete(keyOf('live'), CLAIM, '1', 600_000);
    const rows = (values) => Array.from({ length: 300 }, (_, n) => `('${n}', 1, ${values})`);
    await run(`INSERT INTO @once (id, expires_at, started_at, args) VALUES ${rows("0, '{}'")}`);
    for (const table of ['circuits', 'repeats'])
      await run(`INSERT INTO @${table} VALUES ${rows("'{}'")}`);
    const expired = () =>
      Promise.all(TABLES.map((table) => count(`@${table} WHERE expires_at = 1`)));
    for (const left of [44, 0]) {
      const { refund } = refundGate(
        { once, execute: declined },
        { store: newStore(), maxRepeats: 3 },
      );
      await refund({ ...order, orderId: `A${left}` });
      // The first store's sweep of `once` may have come late enough to take a batch too.
      await expect.poll(expired, PATIENTLY).toEqual([expect.toBeOneOf([left, 0]), left, left]);
    }
    expect((await store.once.inspect(keyOf('lapsed'))).state).toBe('unknown');
    expect((await store.once.inspect(keyOf('live'))).state).toBe('done');
  });

  test('sweeps keep up with a busy process', async () => {
    const { store, count } = open();
    const { refund } = refundGate({ once }, { store, onceTtlMs: 1 });
    await times(4, async (lane) => {
      for (let n = 0; n < 100; n++) await refund({ ...order, orderId: `${lane}-${n}` });
    });
    await expect.poll(() => count('@once'), PATIENTLY).toBeLessThan(100);
  });

  test('the printed schema can be applied twice, and a newer one is refused', async () => {
    const { store, newStore, run, prefix, dialect } = open();
    const statements = schemaStatements(GATE_SCHEMA, prefix, dialect);
    for (const text of [...statements, ...statements]) await run(text);
    expect(await refundGate({ once }, { store }).reasons(1)).toEqual(['ok']);

    await run('UPDATE @versions SET version = 99');
    const { gate, refund, execute } = refundGate({ once }, { store: newStore() });
    const message = 'have version 99, and this release of agentrig knows only 1. Upgrade agentrig';
    const refusal = { reason: 'store-unavailable', error: expect.stringContaining(message) };
    expect(await refund()).toMatchObject(refusal);
    await expect(gate.listUnresolved()).rejects.toThrow(message);
    expect(execute).not.toHaveBeenCalled();
  });
});

test('a healthy call writes only its claim and its result, and a repeat or a refusal nothing', async () => {
  const database = new Libsql(':memory:');
  const store = sqliteGateStore(database);
  const changes = () => database.prepare('SELECT total_changes() AS n').all()[0].n;
  async function rowsWritten(call) {
    const before = changes();
    await call();
    return changes() - before;
  }
  const { gate, refund, reasons } = refundGate({ once }, { store });
  await gate.listUnresolved();
  expect(await rowsWritten(refundGate({}, { store }).refund)).toBe(0);
  expect(await rowsWritten(refund)).toBe(2);
  expect(await rowsWritten(refund)).toBe(0);
  await reasons(3, {});
  expect(await rowsWritten(refund)).toBe(0);
});

test('a sweep that fails leaves the call alone', async () => {
  const database = new Libsql(':memory:');
  const store = sqliteGateStore(database);
  await store.once.complete(keyOf('old'), CLAIM, '1', 1);
  database.exec(`UPDATE agentrig_once SET expires_at = 1;
    CREATE TRIGGER keep BEFORE DELETE ON agentrig_once BEGIN SELECT RAISE(ABORT, 'kept'); END`);
  const { refund, events } = refundGate({ once }, { store });
  expect(await refund()).toEqual({ success: true, data: 'refunded' });
  expect(events.map(({ type }) => type)).toEqual(['gate.succeeded']);
});

test.skipIf(!postgresUrl)(
  'a sweep passes over an expired row that is being given a result',
  async () => {
    const pool = new Map(databases.postgres).get('pg');
    const { store, prefix, run, count } = setUp(postgresGateStore, pool);
    for (const key of ['rewritten', 'stale']) await store.once.complete(keyOf(key), CLAIM, '1', 1);
    await run('UPDATE @once SET expires_at = 1');
    const writer = await pool.connect();
    onTestFinished(() => writer.release(true));
    await writer.query(`BEGIN;
    UPDATE ${prefix}_once SET expires_at = ${Date.now() + 600_000} WHERE id LIKE '%rewritten%'`);
    await store.once.claim(keyOf('new'), CLAIM, 600_000);
    await expect.poll(() => count('@once WHERE expires_at = 1'), PATIENTLY).toBe(1);
    await writer.query('COMMIT');
    expect((await store.once.inspect(keyOf('rewritten'))).state).toBe('done');
  },
);

test.skipIf(!postgresUrl)('a claim that its own release has overtaken is released', async () => {
  const pool = new Map(databases.postgres).get('pg');
  const { store, prefix } = setUp(postgresGateStore, pool);
  await store.once.listUnknown();
  const blocker = await pool.connect();
  onTestFinished(() => blocker.release(true));
  await blocker.query(`BEGIN; INSERT INTO ${prefix}_once (id, started_at, args)
    VALUES ('["refund",null,"A1"]', 0, '{}')`);
  const release = vi.spyOn(store.once, 'release');
  const released = () => release.mock.settledResults.map(({ value }) => value);
  const { refund, execute } = refundGate({ once }, { store: { ...store, timeoutMs: 500 } });
  expect((await refund()).reason).toBe('store-unavailable');
  await expect.poll(released, PATIENTLY).toContain(false);
  await blocker.query('ROLLBACK');
  await expect.poll(released, PATIENTLY).toContain(true);
  expect(await store.once.inspect(keyOf('A1'))).toBeUndefined();
  expect(execute).not.toHaveBeenCalled();
});

test.each([
  ['sqliteGateStore', (options) => sqliteGateStore(':memory:', options)],
  ['postgresGateStore', (options) => postgresGateStore({ totalCount: 0 }, options)],
])('%s checks its options', (name, open) => {
  expect(open().timeoutMs).toBe(2_000);
  expect(open({ timeoutMs: 5 }).timeoutMs).toBe(5);
  expect(() => open({ timeout: 5 })).toThrow(`${name} has no option "timeout"`);
  expect(() => open({ timeoutMs: 0 })).toThrow('timeoutMs must be');
  expect(() => open({ prefix: 'a; DROP TABLE b' })).toThrow('prefix must be');
});

test.skipIf(!postgresUrl)('a burst of calls waits outside the pool, and all are run', async () => {
  const pool = new Map(databases.postgres).get('pg');
  let longestQueue = 0;
  pool.on('acquire', () => {
    longestQueue = Math.max(longestQueue, pool.waitingCount);
  });
  const { store } = setUp(postgresGateStore, pool);
  const { refund, execute } = refundGate({ once }, { store });
  await times(200, (n) => refund({ ...order, orderId: `A${n}` }));
  expect(execute).toHaveBeenCalledTimes(200);
  expect(longestQueue).toBeLessThan(50);
});
