import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pgBouncerUrl, postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { openTestDatabases } from '@agentrig/internal/testing/sql-databases';
import { postgresJournal, sqliteJournal } from '@agentrig/trace/sql';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Race } from './racer.test-support.js';

const here = import.meta.dirname;
const ATTEMPTS = 20;

const databases = openTestDatabases();
const folder = mkdtempSync(join(tmpdir(), 'agentrig-journal-'));
afterAll(databases.close);
afterAll(() => rmSync(folder, { recursive: true }));

async function startRacer() {
  const child = fork(join(here, 'racer.test-support.ts'), {
    cwd: here,
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, TSX_TSCONFIG_PATH: join(here, '../../../tsconfig.json') },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child, 'message');
  return child;
}

/** The tables do not exist yet, so the processes also race to create them. */
async function race(journal, prefix: string, racers: Pick<Race, 'driver' | 'url'>[]) {
  const ledger = join(folder, `${prefix}.ledger`);
  const children = await Promise.all(racers.map(startRacer));
  const endings = children.map((child, index) => {
    child.send({ ...racers[index], prefix, ledger, attempts: ATTEMPTS, dies: index === 0 });
    return once(child, 'exit');
  });
  expect(await Promise.all(endings)).toEqual([
    [null, 'SIGKILL'],
    [0, null],
    [0, null],
  ]);

  // An entry is there if and only if it was acknowledged, and in the place that its writer saw next.
  const shared = { id: 'shared', tenant: undefined };
  const acknowledged = readFileSync(ledger, 'utf8').trim().split('\n');
  const entries = await journal.entries(shared);
  expect(entries.toSorted()).toEqual(acknowledged.toSorted());
  expect(entries.map((entry) => Number.parseInt(entry, 10))).toEqual([...entries.keys()]);
  const figures = { attempts: racers.length * ATTEMPTS, spentUsd: entries.length };
  expect(await journal.get(shared)).toMatchObject(figures);

  const orphan = { id: 'orphan', tenant: undefined, owner: 'heir' };
  const resume = () => journal.open(orphan, { from: ['stalled'] });
  await expect.poll(resume, { timeout: 30_000 }).toMatchObject({ isOwned: true });
  const [first, ...cut] = await journal.entries(orphan);
  expect(first).toBe('kept');
  expect([0, 1_000]).toContain(cut.length);
}

describe('three processes take a run from each other, one is killed, and no entry is lost', () => {
  const timeoutMs = 30_000;

  test('on one SQLite file', async () => {
    const url = join(folder, 'agentrig.db');
    const journal = sqliteJournal(url, { timeoutMs });
    await race(journal, 'agentrig', Array(3).fill({ driver: 'sqlite', url }));
  });

  test.skipIf(!postgresUrl)('on PostgreSQL', async () => {
    const prefix = databases.newPrefix();
    await race(postgresJournal(databases.postgres[0][1], { prefix, timeoutMs }), prefix, [
      { driver: 'pg', url: postgresUrl },
      { driver: 'postgres', url: pgBouncerUrl ?? postgresUrl },
      { driver: 'pg', url: pgBouncerUrl ?? postgresUrl },
    ]);
  });
});
