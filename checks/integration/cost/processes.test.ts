import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { Budget } from '@agentrig/cost';
import { redisBudgetStore } from '@agentrig/cost/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';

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

it.skipIf(!redisUrl)(
  'four processes use all of a budget and no more, after a fifth was killed mid-call',
  { timeout: 180_000 },
  async () => {
    const prefix = randomUUID();
    const client = new Redis(redisUrl ?? '');
    onTestFinished(() => client.disconnect());
    const store = redisBudgetStore(client, { prefix, timeoutMs: 50_000 });
    const tenant = new Budget({ limitUsd: 5, key: 'tenant', store });
    const company = new Budget({ limitUsd: 100, key: 'company', store });

    const [victim, ...spenders] = await Promise.all([
      startSpender('ioredis', prefix, 'hang'),
      ...['redis', 'ioredis', 'redis', 'ioredis'].map((name) =>
        startSpender(name, prefix, 'spend'),
      ),
    ]);
    victim.kill('SIGKILL');
    await expect
      .poll(() => tenant.status(), { timeout: 50_000 })
      .toEqual({ spentUsd: 0.2, heldUsd: 0, remainingUsd: 4.8 });

    const replies = spenders.map((spender) => once(spender, 'message'));
    for (const spender of spenders) spender.send('go');
    const billed = (await Promise.all(replies)).reduce((sum, [count]) => sum + count, 0);

    expect(billed).toBe(480);
    expect(await tenant.status()).toEqual({ spentUsd: 5, heldUsd: 0, remainingUsd: 0 });
    expect((await company.status()).spentUsd).toBe(5);
  },
);
