import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgenticGate } from '@agentrig/gate';
import { sqliteGateStore } from '@agentrig/gate/sql';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import Libsql from 'libsql';
import { Client } from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { startPostgres } from '../postgres-server.test-support.js';
import { openStore } from './open-store.test-support.js';

const TIMEOUT_MS = 500;
const PATIENTLY = { timeout: 30_000 };
/** More than fits into the pages that a full SQLite file already has. */
const LARGE = 'x'.repeat(50_000);

function gateOn(store) {
  const events = [];
  const refunded = vi.fn(() => LARGE);
  const schema = z.object({ order: z.string() });
  const gate = new AgenticGate({
    store,
    maxRepeats: 1_000,
    onEvent: ({ type }) => events.push(type),
  })
    .registerTool({ name: 'refund', schema, once: ({ order }) => order, execute: refunded })
    .registerTool({ name: 'lookup', schema, execute: () => 'found' });
  const call = (name, order) => gate.interceptAndExecute(name, { order: order + LARGE });
  return { gate, events, refunded, call };
}

/** Takes a gate through an outage that begins before a call, and one that begins inside a tool. */
async function expectToSurvive(store, { name, begin, end, error }) {
  const { gate, events, refunded, call } = gateOn(store);
  const refundOf = (order) => () => call('refund', `${name} ${order}`);
  const [first, second] = [refundOf(1), refundOf(2)];
  await expect.poll(() => gate.listUnresolved(), PATIENTLY).toEqual([]);

  await begin();
  const refused = await first();
  expect(refused.reason).toBe('store-unavailable');
  expect(refused.error).toMatch(error);
  expect(refunded).not.toHaveBeenCalled();
  expect(events).toContain('gate.store_failed');
  expect(await call('lookup', name)).toEqual({ success: true, data: 'found' });
  await end();
  // A claim that was still on its way has to be released for this to pass.
  await expect.poll(first, PATIENTLY).toMatchObject({ success: true });
  expect(refunded).toHaveBeenCalledOnce();

  refunded.mockImplementationOnce(async () => {
    await begin();
    events.length = 0;
    return LARGE;
  });
  await expect.poll(second, PATIENTLY).toEqual({ success: true, data: LARGE });
  expect(events).toContain('gate.store_failed');
  await end();
  await expect.poll(second, PATIENTLY).toEqual({ success: true, data: LARGE, repeated: true });
  expect(refunded).toHaveBeenCalledTimes(2);
  expect(await gate.listUnresolved()).toEqual([]);
}

describe('SQLite', () => {
  async function newFolder() {
    const folder = await mkdtemp(join(tmpdir(), 'agentrig-sqlite-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    return folder;
  }

  test.each([
    ['locked', 'other', 'BEGIN IMMEDIATE', 'COMMIT', /database is locked/],
    ['full', 'own', 'PRAGMA max_page_count = 1', 'PRAGMA max_page_count = 100000', /is full/],
    ['read-only', 'own', 'PRAGMA query_only = ON', 'PRAGMA query_only = OFF', /readonly/],
  ])(
    'while it is %s no once tool starts, and no result is lost',
    async (name, by, begin, end, error) => {
      const path = join(await newFolder(), 'agentrig.db');
      const connections = { own: new Libsql(path), other: new Libsql(path) };
      const run = (text) => () => connections[by].exec(text);
      const store = sqliteGateStore(connections.own, { timeoutMs: TIMEOUT_MS });
      await expectToSurvive(store, { name, begin: run(begin), end: run(end), error });
    },
  );

  test('while its file cannot be opened no once tool starts', async () => {
    const obstacle = join(await newFolder(), 'data');
    await writeFile(obstacle, '');
    const { refunded, call } = gateOn(sqliteGateStore(join(obstacle, 'agentrig.db')));
    const refusal = { reason: 'store-unavailable', error: expect.stringContaining(obstacle) };
    expect(await call('refund', 'A1')).toMatchObject(refusal);
    expect(await call('lookup', 'A1')).toEqual({ success: true, data: 'found' });
    await rm(obstacle);
    expect(await call('refund', 'A1')).toEqual({ success: true, data: LARGE });
    expect(refunded).toHaveBeenCalledOnce();
  });
});

describe.skipIf(!postgresUrl).each(['pg', 'postgres'])('PostgreSQL through %s', (kind) => {
  async function setUp() {
    const server = await startPostgres();
    const { store, close } = await openStore(kind, server.url, TIMEOUT_MS);
    const admin = new Client(server.url).on('error', () => {});
    await admin.connect();
    onTestFinished(() => Promise.all([close(), admin.end()]));
    return { server, store, run: (text) => () => admin.query(text) };
  }

  test('while it is down no once tool starts, and no result is lost', async () => {
    const { server, store } = await setUp();
    const error = /ECONNREFUSED|ECONNRESET|connection|did not answer/i;
    await expectToSurvive(store, { name: 'down', begin: server.kill, end: server.start, error });
  });

  test('nor while it is locked, full or read-only', async () => {
    const { store, run } = await setUp();
    await expectToSurvive(store, {
      name: 'locked',
      begin: run('BEGIN; LOCK agentrig_once, agentrig_circuits, agentrig_repeats'),
      end: run('COMMIT'),
      error: /did not answer within 500 ms/,
    });

    // A test cannot fill a disk, so a trigger raises the error that PostgreSQL would.
    await run(`CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$`)();
    await expectToSurvive(store, {
      name: 'full',
      begin: run(`CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON agentrig_once
        EXECUTE FUNCTION no_space()`),
      end: run('DROP TRIGGER no_space ON agentrig_once'),
      error: /No space left on device/,
    });

    const setReadOnly = (value) => async () => {
      await run(`ALTER SYSTEM SET default_transaction_read_only = ${value}`)();
      await run('SELECT pg_reload_conf()')();
      await expect
        .poll(run('SHOW default_transaction_read_only'), PATIENTLY)
        .toMatchObject({ rows: [{ default_transaction_read_only: value }] });
    };
    await expectToSurvive(store, {
      name: 'read-only',
      begin: setReadOnly('on'),
      end: setReadOnly('off'),
      error: /read-only transaction/,
    });
  });
});
