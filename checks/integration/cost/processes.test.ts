import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Budget } from '@agentrig/cost';
import { postgresUrl } from '@agentrig/internal/testing/postgres-url';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startPostgres } from '../postgres-server.test-support.js';
import { type Driver, openStore } from './open-store.test-support.js';
import type { Step } from './spender.test-support.js';

interface Backend {
  readonly location: string;
  readonly drivers: readonly [Driver, Driver];
  /** Set if the test may kill it. */
  readonly server?: { kill(): Promise<void>; start(): Promise<void> };
}

const PATIENT = { timeout: 50_000 };

const BACKENDS: [name: string, isAvailable: boolean, start: () => Promise<Backend>][] = [
  ['Redis', !!redisUrl, async () => ({ location: redisUrl ?? '', drivers: ['redis', 'ioredis'] })],
  [
    'SQLite',
    true,
    async () => {
      const folder = mkdtempSync(join(tmpdir(), 'agentrig-budgets-'));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      return { location: join(folder, 'agentrig.db'), drivers: ['sqlite', 'sqlite'] };
    },
  ],
  [
    'PostgreSQL, which is killed and restarted',
    !!postgresUrl,
    async () => {
      const server = await startPostgres();
      return { location: server.url, drivers: ['pg', 'postgres'], server };
    },
  ],
];

async function startSpender(...args: string[]): Promise<ChildProcess> {
  const child = fork(join(import.meta.dirname, 'spender.test-support.ts'), args, {
    cwd: import.meta.dirname,
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, TSX_TSCONFIG_PATH: join(import.meta.dirname, '../../../tsconfig.json') },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child, 'message');
  return child;
}

function ask(spenders: readonly ChildProcess[], step: Step): Promise<unknown[]> {
  const answerOf = (spender: ChildProcess) =>
    new Promise((resolve, reject) => {
      spender.once('message', ({ answer }) => resolve(answer));
      spender.once('exit', () => reject(new Error(`A spender ended in the step ${step}`)));
      spender.send(step);
    });
  return Promise.all(spenders.map(answerOf));
}

for (const [name, isAvailable, start] of BACKENDS) {
  describe.skipIf(!isAvailable)(name, { timeout: 180_000 }, () => {
    it('four processes use all of a budget and no more, after a fifth was killed mid-call', async () => {
      const { location, drivers, server } = await start();
      const prefix = `t${randomUUID().slice(0, 8)}`;
      const { store, close } = await openStore(drivers[0], location, { prefix, timeoutMs: 50_000 });
      onTestFinished(async () => void (await close()));
      const tenant = new Budget({ limitUsd: 5, key: 'tenant', store });
      const company = new Budget({ limitUsd: 100, key: 'company', store });
      const [victim, ...spenders] = await Promise.all(
        [drivers[1], ...drivers, ...drivers].map((driver) =>
          startSpender(driver, location, prefix),
        ),
      );

      await ask([victim], 'hang');
      victim.kill('SIGKILL');
      await expect
        .poll(() => tenant.status(), PATIENT)
        .toEqual({ spentUsd: 0.2, heldUsd: 0, remainingUsd: 4.8 });

      await ask(spenders, 'startSlowCall');
      await ask(spenders, 'startBurst');
      await server?.kill();
      expect(await ask(spenders, 'endSlowCall')).toEqual(Array(4).fill(!server));
      await server?.start();
      const billed = (await ask(spenders, 'finish')) as number[];

      expect(billed.reduce((sum, count) => sum + count)).toBe(480);
      // The first read may be given a connection to the server that was killed.
      const status = await vi.waitFor(() => tenant.status(), PATIENT);
      expect(status).toEqual({ spentUsd: 5, heldUsd: 0, remainingUsd: 0 });
      expect((await company.status()).spentUsd).toBe(5);

      await expect(ask(spenders, 'spendAndDie')).rejects.toThrow('ended');
      await Promise.all(spenders.map((spender) => spender.signalCode ?? once(spender, 'exit')));
      expect((await company.status()).spentUsd).toBe(5.28);
    });
  });
}
