import { fork } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AgenticGate } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { expect, onTestFinished, test } from 'vitest';
import { connectRedis } from './connect-redis.test-support.js';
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

test.skipIf(!redisUrl)(
  'four processes race over 1,000 keys through a kill and a restart of Redis, and none runs twice',
  { timeout: 180_000 },
  async () => {
    const redis = await startRedis();
    const ledger = join(redis.folder, 'ledger');
    const victim = startRacer('redis', redis.url, ledger, 'victim');
    const others = ['ioredis', 'redis', 'ioredis'].map((kind) =>
      startRacer(kind, redis.url, ledger),
    );
    const tell = (racers, word) => racers.map(({ child }) => child.send(word));

    await Promise.all([victim, ...others].map(({ ready }) => ready));
    tell([victim, ...others], 'go');
    const { order: interrupted } = await victim.midCall;
    victim.child.kill('SIGKILL');
    tell(others, 'killed');
    await Promise.race(others.map(({ halfway }) => halfway));
    await redis.kill();
    await redis.start();
    tell(others, 'restarted');
    const reports = await Promise.all(others.map(({ finished }) => finished));

    const executed = (await readFile(ledger, 'utf8')).trim().split('\n');
    expect(executed).toHaveLength(new Set(executed).size);

    const { client, close } = await connectRedis('redis', redis.url);
    onTestFinished(close);
    const gate = new AgenticGate({ store: redisGateStore(client, { timeoutMs: 30_000 }) });
    const unresolved = (await gate.listUnresolved()).map(({ key }) => key);
    expect(unresolved).toContain(String(interrupted));
    // No key is lost either: each has run or is listed, and only calls in flight are listed.
    expect(new Set([...executed, ...unresolved]).size).toBe(1_000);
    expect(unresolved.length).toBeLessThanOrEqual(32);
    for (const { answers } of reports) {
      expect(answers).toHaveLength(1_000);
      expect(answers[interrupted]).toBe('outcome-unknown');
      for (const [order, answer] of answers.entries()) {
        expect([`refund of ${order}`, 'outcome-unknown']).toContain(answer);
      }
    }
  },
);
