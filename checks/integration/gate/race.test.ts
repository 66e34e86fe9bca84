import { fork } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AgenticGate } from '@agentrig/gate';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../postgres-server.test-support.js';
import { openStore } from './open-store.test-support.js';
import { startRedis } from './redis-server.test-support.js';

const here = import.meta.dirname;

function startRacer(...args) {
  const child = fork(join(here, 'racer.test-support.ts'), args, {
    cwd: here,
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, TSX_TSCONFIG_PATH: join(here, '../../../tsconfig.json') },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const hears = (type) =>
    new Promise((resolve) =>
      child.on('message', (message) => message.type === type && resolve(message)),
    );
  const [ready, midCall, halfway, finished] = ['ready', 'mid-call', 'halfway', 'finished'].map(
    hears,
  );
  return { child, ready, midCall, halfway, finished };
}

/** A file has no server to kill. */
async function sqliteFile() {
  const folder = await mkdtemp(join(tmpdir(), 'agentrig-sqlite-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return { url: join(folder, 'agentrig.db'), folder };
}

describe('four processes race, one is killed, and none runs twice', {
  timeout: 180_000,
}, () => {
  test.skipIf(!redisUrl)('through a kill and a restart of Redis', async () => {
    await race(await startRedis(), 'redis', 'ioredis', 1_000);
  });

  test.skipIf(!postgresUrl)('through a kill and a restart of PostgreSQL', async () => {
    await race(await startPostgres(), 'pg', 'postgres', 400);
  });

  test('on one SQLite file', async () => {
    await race(await sqliteFile(), 'sqlite', 'sqlite', 400);
  });
});

/** Two of the processes use each kind of client. */
async function race(database, kind, otherKind, keys) {
  const ledger = join(database.folder, 'ledger');
  const victim = startRacer(kind, database.url, ledger, keys, 'victim');
  const others = [otherKind, kind, otherKind].map((one) =>
    startRacer(one, database.url, ledger, keys),
  );
  const tell = (racers, word) => racers.map(({ child }) => child.send(word));

  await Promise.all([victim, ...others].map(({ ready }) => ready));
  tell([victim, ...others], 'go');
  const { order: interrupted } = await victim.midCall;
  victim.child.kill('SIGKILL');
  tell(others, 'killed');
  await Promise.race(others.map(({ halfway }) => halfway));
  await database.kill?.();
  await database.start?.();
  tell(others, 'restarted');
  const reports = await Promise.all(others.map(({ finished }) => finished));

  const executed = (await readFile(ledger, 'utf8')).trim().split('\n');
  expect(executed).toHaveLength(new Set(executed).size);

  const { store, close } = await openStore(kind, database.url, 30_000);
  onTestFinished(close);
  const gate = new AgenticGate({ store });
  const unresolved = (await gate.listUnresolved()).map(({ key }) => key);
  expect(unresolved).toContain(String(interrupted));
  // No key is lost either: each has run or is listed, and only calls in flight are listed.
  expect(new Set([...executed, ...unresolved]).size).toBe(keys);
  expect(unresolved.length).toBeLessThanOrEqual(32);
  for (const { answers } of reports) {
    expect(answers).toHaveLength(keys);
    expect(answers[interrupted]).toBe('outcome-unknown');
    for (const [order, answer] of answers.entries()) {
      expect([`refund of ${order}`, 'outcome-unknown']).toContain(answer);
    }
  }
}
