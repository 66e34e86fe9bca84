import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Budget, type BudgetStore, BudgetStoreError, CostTracker } from '@agentrig/cost';
import { postgresBudgetStore, sqliteBudgetStore } from '@agentrig/cost/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import Libsql from 'libsql';
import { Client, Pool } from 'pg';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startPostgres } from '../postgres-server.test-support.js';
import { openStore } from './open-store.test-support.js';
import { startProxy } from './proxy.test-support.js';

const PATIENT = { timeout: 50_000 };
const OPTIONS = { timeoutMs: 500 };
const cents = (count: number) => ({ inputTokens: count, outputTokens: 0 });

interface Fault {
  begin(): unknown;
  end(): unknown;
  /** What the caller is told. */
  readonly reason: RegExp;
}

function setUp(store: BudgetStore) {
  const budget = new Budget({ limitUsd: 1, key: randomUUID(), store });
  const events: string[] = [];
  const newTracker = () =>
    new CostTracker({
      prices: { m: { input: 10_000, output: 0 } },
      budgets: [budget],
      onEvent: ({ type }) => events.push(type),
    });
  return { budget, events, tracker: newTracker(), otherTracker: newTracker() };
}

/** Tries again for as long as the store fails, as it may on a busy machine with so short a limit. */
function patiently<Result>(attempt: () => Promise<Result>): Promise<Result> {
  return vi.waitFor(attempt, PATIENT);
}

async function expectToOutlast(store: BudgetStore, { begin, end, reason }: Fault): Promise<void> {
  const { budget, events, tracker, otherTracker } = setUp(store);
  const open = await patiently(() => tracker.reserve('m', cents(10)));
  await begin();

  await patiently(() => expect(tracker.reserve('m', cents(20))).rejects.toThrow(reason));
  open.settle(cents(70));
  await expect(tracker.flush()).rejects.toThrow(BudgetStoreError);
  expect(events).toContain('cost.store_failed');
  await expect(otherTracker.reserve('m', cents(40))).rejects.toThrow(BudgetStoreError);

  await end();
  await patiently(() => Promise.all([tracker.flush(), otherTracker.flush()]));
  expect(await patiently(() => budget.status())).toEqual({
    spentUsd: 0.7,
    heldUsd: 0,
    remainingUsd: 0.3,
  });
  await patiently(() => tracker.reserve('m', cents(30)));
}

describe('SQLite refuses calls, loses no spending and recovers', () => {
  function newPath(): string {
    const folder = mkdtempSync(join(tmpdir(), 'agentrig-budgets-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    return join(folder, 'agentrig.db');
  }

  function connect(path = newPath()) {
    const database = new Libsql(path);
    onTestFinished(() => void database.close());
    return database;
  }

  it('when its file cannot be opened', async () => {
    const blocker = newPath();
    writeFileSync(blocker, '');
    const { budget, tracker } = setUp(sqliteBudgetStore(join(blocker, 'agentrig.db')));
    await expect(tracker.reserve('m', cents(60))).rejects.toThrow(/ENOTDIR|EEXIST/);
    tracker.record('m', cents(7));
    await expect(tracker.flush()).rejects.toThrow(BudgetStoreError);

    rmSync(blocker);
    await tracker.flush();
    expect(await budget.status()).toEqual({ spentUsd: 0.07, heldUsd: 0, remainingUsd: 0.93 });
  });

  it('when it is locked', () => {
    const path = newPath();
    // Not by its path, which may get another driver. Two in one process miss each other's locks.
    const store = sqliteBudgetStore(connect(path), OPTIONS);
    const other = connect(path);
    return expectToOutlast(store, {
      begin: () => other.exec('BEGIN IMMEDIATE'),
      end: () => other.exec('ROLLBACK'),
      reason: /did not answer within 500 ms|is locked/,
    });
  });

  it('when it is full', () => {
    const database = connect();
    // A row may fit into a page that exists, so the trigger makes each need new ones.
    const fill = `CREATE TABLE ballast (bytes BLOB);
      CREATE TRIGGER fill BEFORE INSERT ON agentrig_budget_charges
      BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END;
      PRAGMA max_page_count = 1`;
    return expectToOutlast(sqliteBudgetStore(database), {
      begin: () => database.exec(fill),
      end: () => database.exec('PRAGMA max_page_count = 100000'),
      reason: /database or disk is full/,
    });
  });

  it('when it is read-only', () => {
    const database = connect();
    return expectToOutlast(sqliteBudgetStore(database), {
      begin: () => database.exec('PRAGMA query_only = ON'),
      end: () => database.exec('PRAGMA query_only = OFF'),
      reason: /readonly database/,
    });
  });

  it('and lets no other tracker overtake a cost that is still to be resent', async () => {
    const database = connect();
    const { tracker, otherTracker } = setUp(sqliteBudgetStore(database));
    const open = await tracker.reserve('m', cents(10));
    database.exec('PRAGMA query_only = ON');
    open.settle(cents(70));
    await expect(tracker.flush()).rejects.toThrow(BudgetStoreError);
    database.exec('PRAGMA query_only = OFF');

    await expect(otherTracker.reserve('m', cents(40))).rejects.toMatchObject({ remainingUsd: 0.3 });
  });
});

describe.skipIf(!postgresUrl)('PostgreSQL refuses calls, loses no spending and recovers', () => {
  async function connect(url: string): Promise<Client> {
    const client = new Client(url).on('error', () => {});
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }

  /** A prefix in the shared database, and a connection beside the store's. */
  async function newTables() {
    const prefix = `t${randomUUID().slice(0, 8)}`;
    const admin = await connect(postgresUrl ?? '');
    onTestFinished(async () => {
      await admin.query(`ROLLBACK; DROP FUNCTION IF EXISTS ${prefix}_fail CASCADE;
        DROP TABLE IF EXISTS ${prefix}_versions, ${prefix}_budget_totals, ${prefix}_budget_charges`);
    });
    return { prefix, admin };
  }

  describe.each(['pg', 'postgres'] as const)('through %s', (driver) => {
    async function open(url: string, prefix?: string): Promise<BudgetStore> {
      const { store, close } = await openStore(driver, url, { ...OPTIONS, prefix });
      onTestFinished(async () => void (await close()));
      return store;
    }

    it('when it is killed', async () => {
      const { url, kill, start } = await startPostgres();
      await expectToOutlast(await open(url), { begin: kill, end: start, reason: /ECONNREFUSED/ });
    });

    it('when connections hang, and only new ones work afterwards', async () => {
      const { prefix } = await newTables();
      const proxy = await startProxy(postgresUrl ?? '');
      await expectToOutlast(await open(proxy.url, prefix), {
        begin: () => proxy.set('loses-replies'),
        end: () => proxy.set('up'),
        reason: /did not answer within 500 ms/,
      });
    });

    it('when its very first connection hangs', async () => {
      const { prefix } = await newTables();
      const proxy = await startProxy(postgresUrl ?? '');
      const { tracker } = setUp(await open(proxy.url, prefix));
      proxy.set('loses-replies');
      await expect(tracker.reserve('m', cents(60))).rejects.toThrow('did not answer');
      proxy.set('up');

      await patiently(() => tracker.reserve('m', cents(100)));
    });

    it('when the budget is locked, and leaves no connection waiting for it', async () => {
      const { prefix, admin } = await newTables();
      const blocked = 'SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))';
      await expectToOutlast(await open(postgresUrl ?? '', prefix), {
        begin: () => admin.query(`BEGIN; SELECT 1 FROM ${prefix}_budget_totals FOR UPDATE`),
        async end() {
          await expect.poll(async () => (await admin.query(blocked)).rows, PATIENT).toEqual([]);
          await admin.query('ROLLBACK');
        },
        reason: /did not answer within 500 ms|lock timeout/,
      });
    });

    it('when it reports a full disk', async () => {
      const { prefix, admin } = await newTables();
      const fill = `CREATE FUNCTION ${prefix}_fail() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER fill BEFORE INSERT ON ${prefix}_budget_charges EXECUTE FUNCTION ${prefix}_fail()`;
      await expectToOutlast(await open(postgresUrl ?? '', prefix), {
        begin: () => admin.query(fill),
        end: () => admin.query(`DROP FUNCTION ${prefix}_fail CASCADE`),
        reason: /disk_full/,
      });
    });

    it('when it is read-only', async () => {
      const { url } = await startPostgres();
      const admin = await connect(url);
      async function setReadOnly(value: 'on' | 'off'): Promise<void> {
        await admin.query(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
        await admin.query('SELECT pg_reload_conf()');
        const current = async () => (await admin.query('SHOW transaction_read_only')).rows;
        await expect.poll(current, PATIENT).toEqual([{ transaction_read_only: value }]);
      }
      await expectToOutlast(await open(url), {
        begin: () => setReadOnly('on'),
        end: () => setReadOnly('off'),
        reason: /read-only transaction/,
      });
    });
  });

  it('and counts once what it committed but could not confirm', async () => {
    const { prefix } = await newTables();
    const pool = new Pool({ connectionString: postgresUrl });
    onTestFinished(() => pool.end());
    let losesConfirmations = false;
    pool.on('connect', (connection) => {
      const query = connection.query.bind(connection);
      connection.query = (text, ...rest) =>
        text === 'COMMIT' && losesConfirmations
          ? query(text).then(() => Promise.reject(new Error('connection lost')))
          : query(text, ...rest);
    });
    const store = postgresBudgetStore(pool, { prefix, timeoutMs: PATIENT.timeout });
    const { budget, tracker } = setUp(store);
    await budget.status();
    losesConfirmations = true;
    tracker.record('m', cents(7));
    await expect(tracker.reserve('m', cents(60))).rejects.toThrow('connection lost');
    expect((await budget.status()).spentUsd).toBe(0.07);

    losesConfirmations = false;
    await tracker.flush();
    expect(await budget.status()).toEqual({ spentUsd: 0.07, heldUsd: 0, remainingUsd: 0.93 });
  });
});
