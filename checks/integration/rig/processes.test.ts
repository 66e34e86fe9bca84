import { fork } from 'node:child_process';
import { join } from 'node:path';
import { Budget } from '@agentrig/all';
import { redisBudgetStore } from '@agentrig/all/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import { createClient } from 'redis';
import { expect, onTestFinished, test } from 'vitest';
import { CALL_USD, REFUND_CALL, USAGE } from './agent.test-support.js';

/** The children import what this test does: the source, or else the built packages. */
const TSX_TSCONFIG_PATH = join(
  import.meta.dirname,
  process.env.AGENTRIG_TEST_PACKED ? '../..' : '../../..',
  'tsconfig.json',
);

test.skipIf(!redisUrl)(
  'two processes run the same refund: it is paid once, on one budget',
  async () => {
    const prefix = `rig-${crypto.randomUUID()}`;
    const server = await serve(
      scriptedModel(({ toolResults: [text] }) =>
        text ? { text, usage: USAGE } : { toolCalls: [REFUND_CALL], usage: USAGE },
      ),
    );
    const client = await createClient({ url: redisUrl }).connect();
    const children = [1, 2].map(() =>
      fork(join(import.meta.dirname, 'refunder.test-support.ts'), [prefix, server.url], {
        cwd: import.meta.dirname,
        execArgv: ['--import', 'tsx'],
        env: { ...process.env, TSX_TSCONFIG_PATH },
      }),
    );
    onTestFinished(async () => {
      for (const child of children) child.kill();
      await Promise.all([client.close(), server.close()]);
    });
    const nextMessages = () => Promise.all(children.map(nextMessage));

    await nextMessages();
    for (const child of children) child.send('go');
    const answers = await nextMessages();

    expect(await client.get(`${prefix}:refunds`)).toBe('1');
    expect(answers).toEqual(Array(2).fill(expect.stringContaining('"refundNumber":1')));
    const budget = new Budget({
      limitUsd: 1,
      key: 'acme',
      store: redisBudgetStore(client, { prefix }),
    });
    expect(await budget.status()).toMatchObject({ spentUsd: 4 * CALL_USD, heldUsd: 0 });
  },
);

function nextMessage(child) {
  return new Promise((resolve, reject) => {
    child.once('message', resolve);
    child.once('close', (code) => reject(new Error(`A process ended with code ${code}.`)));
  });
}
