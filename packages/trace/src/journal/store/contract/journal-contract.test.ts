import { sqliteJournal } from '@agentrig/trace/sql';
import { journalContract } from '@agentrig/trace/testing';
import Libsql from 'libsql';
import { describe, expect, test } from 'vitest';

test('cases share a store with other data and with each other, and leave nothing to resume', async () => {
  const database = new Libsql(':memory:');
  const store = sqliteJournal(database);
  const other = { id: 'other', tenant: undefined, owner: 'me' };
  await store.open(other, { from: [], setup: '{}' });
  const cases = journalContract(async (options) => sqliteJournal(database, options));
  await Promise.all([...cases, ...cases].map(({ run }) => run()));
  const { runs } = await store.list({ limit: 100 });
  expect(runs.filter(({ status }) => status !== 'canceled')).toMatchObject([{ id: 'other' }]);
});

test('makeStore must be a function', () => {
  expect(() => journalContract(sqliteJournal(':memory:'))).toThrow('makeStore must be a function');
});

describe('a broken store fails', () => {
  async function expectToFail(requirement, makeStore) {
    const { run } = journalContract(makeStore).find(({ name }) => name.startsWith(requirement));
    // A statement that no longer parses would fail too, and show nothing.
    await expect(run()).rejects.toThrow(/^(?!SQLite:)/);
  }

  // Each row rewrites the statements of the SQLite journal.
  test.each([
    ['owners: a run that was closed', /owner = \?(?= AND entry_count)/, '(owner = ? OR true)'],
    ['owners: a run that was closed', 'owner = NULL, ', ''],
    ['owners: a run is taken only', /AND \((?=runs.status)/, 'AND (true OR '],
    ['owners: a run is created only', 'runs.attempts + 1', 'runs.attempts'],
    ['owners: an error', ', error = NULL', ''],
    ['owners: only an unfinished', "NOT IN ('done', 'canceled')", "<> 'canceled'"],
    [
      'leases:',
      "runs.status = 'running' AND runs.lease_ends_at >",
      "runs.status = 'running' OR 0 >",
    ],
    ['writes: entries keep', 'ORDER BY place', 'ORDER BY entry'],
    ['writes: a write that arrives', /CASE WHEN entry_count/g, 'CASE WHEN -1'],
    ['writes: a write that would leave', 'entry_count >=', '9999 >='],
    ['waits: a finished run', "NOT IN ('done', 'canceled')", "<> 'done'"],
    ['lists: runs are found by when', /updated_at >= \?/, '? > 0'],
    ['lists: runs are found by what', 'needs_outcome = 1', "waits LIKE '%unknown_outcome%'"],
    ['lists: pages', 'ORDER BY created_at DESC', 'ORDER BY updated_at DESC'],
    ['lists: pages', 'serial) < (', 'serial) <= (1 + '],
    ['pruning: only runs', /_at <= (CAST.*?INTEGER\)) - /g, '_at <= $1 + '],
  ])('"%s", with %s changed', (requirement, pattern, replacement) =>
    expectToFail(requirement, (options) => {
      const database = new Libsql(':memory:');
      const exec = (text) => database.exec(text);
      const prepare = (text) => database.prepare(text.replace(pattern, replacement));
      return sqliteJournal({ exec, prepare }, options);
    }),
  );

  // Each row replaces one method. It is given the sound store.
  test.each([
    [
      'races: one of many owners',
      'open',
      (store) => async (lease, terms) => {
        const run = await store.get(lease);
        const isFree = !run || terms.from.includes(run.status);
        return store.open(lease, { ...terms, from: isFree ? ['running', 'stalled'] : [] });
      },
    ],
    [
      'races: a new owner',
      'open',
      (store) => async (lease, terms) => {
        const entries = await store.entries(lease);
        return { ...(await store.open(lease, terms)), entries };
      },
    ],
    [
      'races: one of many decisions',
      'decide',
      (store) => async (key, waitId, decision) => {
        const { waits } = await store.get(key);
        await store.decide(key, waitId, decision);
        return waits.some((wait) => wait.id === waitId && wait.decision === undefined);
      },
    ],
    [
      'races: a run is either',
      'cancel',
      (store) => async (key) => {
        const { status } = await store.get(key);
        await store.cancel(key);
        return status === 'running';
      },
    ],
    [
      'leases:',
      'write',
      (store) => async (lease, write) =>
        (await store.get(lease)).status === 'running' && store.write(lease, write),
    ],
    [
      'writes: a write may be repeated',
      'write',
      (store) => async (lease, write) =>
        store.write(lease, { ...write, offset: (await store.entries(lease)).length }),
    ],
    [
      'writes: a write replaces',
      'write',
      (store) => (lease, write) =>
        store.write(lease, { ...write, spentUsd: Math.fround(write.spentUsd) }),
    ],
    [
      'waits: closing replaces',
      'close',
      (store) => (lease, ending) => store.close(lease, { waits: [], ...ending }),
    ],
    [
      'texts: no text',
      'open',
      (store) => (lease, terms) => store.open({ ...lease, tenant: lease.tenant ?? '' }, terms),
    ],
    [
      'texts: every text',
      'entries',
      (store) => async (key) => (await store.entries(key)).map((text) => text.toWellFormed()),
    ],
    [
      'texts: an entry or a setup',
      'close',
      (store) => (lease, ending) =>
        store.close(lease, { ...ending, entries: ending.entries.map((one) => one.slice(0, 1e6)) }),
    ],
    [
      'pruning: only runs',
      'prune',
      (store) => (filter) => store.prune({ ...filter, tenant: undefined }),
    ],
    ['pruning: a removed run', 'prune', () => async () => []],
    ['pruning: no more', 'prune', (store) => (filter) => store.prune({ ...filter, limit: 1_000 })],
  ])('"%s", in %s', (requirement, method, breakMethod) =>
    expectToFail(requirement, (options) => {
      const store = sqliteJournal(new Libsql(':memory:'), options);
      return { ...store, [method]: breakMethod(store) };
    }),
  );
});
