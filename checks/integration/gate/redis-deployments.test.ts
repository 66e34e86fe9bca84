import { AgenticGate } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { redisUrl } from '@agentrig/internal/testing/redis-url';
import { Cluster } from 'ioredis';
import { createClient, createCluster } from 'redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectRedis } from './connect-redis.test-support.js';
import { freePort, startRedis } from './redis-server.test-support.js';

const patiently = { timeout: 40_000 };

function refundGate(client, timeoutMs) {
  const execute = vi.fn(({ fail }) => (fail ? Promise.reject(new Error('lost')) : 'refunded'));
  const gate = new AgenticGate({ store: redisGateStore(client, { timeoutMs }), maxRepeats: 100 });
  gate.registerTool({ name: 'refund', schema: { type: 'object' }, once: ({ id }) => id, execute });
  return { gate, execute, refund: (args, call) => gate.interceptAndExecute('refund', args, call) };
}

describe.skipIf(!redisUrl)('a Redis of its own', () => {
  test.each(['redis', 'ioredis'])(
    '%s: nothing runs while it is down, and the key is not lost',
    async (kind) => {
      const redis = await startRedis();
      const { client, close } = await connectRedis(kind, redis.url);
      onTestFinished(close);
      const { refund, execute } = refundGate(client, 300);
      await redis.kill();
      expect((await refund({ id: 'A1' })).reason).toBe('store-unavailable');
      expect(execute).not.toHaveBeenCalled();
      await redis.start();
      await expect.poll(() => refund({ id: 'A1' }), patiently).toMatchObject({ data: 'refunded' });
      expect(execute).toHaveBeenCalledOnce();
    },
  );

  test('nothing runs while it is full', async () => {
    const { client, close } = await connectRedis(
      'redis',
      (await startRedis('--maxmemory', '1')).url,
    );
    onTestFinished(close);
    const { refund, execute } = refundGate(client, 30_000);
    expect((await refund({ id: 'A1' })).error).toMatch(/Store Unavailable.*OOM/);
    expect(execute).not.toHaveBeenCalled();
  });

  // One node is enough, since it too refuses a script whose keys lie in different slots.
  test('both cluster clients work, with braces in every name', async () => {
    const { url } = await startRedis(
      ...['--cluster-enabled', 'yes', '--cluster-announce-ip', '127.0.0.1'],
      ...['--cluster-port', await freePort()],
    );
    const admin = await createClient({ url }).connect();
    await admin.clusterAddSlotsRange({ start: 0, end: 16_383 });
    await expect.poll(() => admin.clusterInfo(), patiently).toContain('cluster_state:ok');
    admin.destroy();
    const clusters = [await createCluster({ rootNodes: [{ url }] }).connect(), new Cluster([url])];
    onTestFinished(() => {
      clusters[0].destroy();
      clusters[1].disconnect();
    });

    for (const [index, cluster] of clusters.entries()) {
      const { gate, refund } = refundGate(cluster, 30_000);
      const call = { tenant: `{t${index}}`, scope: '}{s}' };
      await refund({ id: '{a}' }, call);
      expect((await refund({ id: '{a}' }, call)).repeated).toBe(true);
      for (const id of ['{}', '{b}', 'c']) await refund({ id, fail: true }, call);
      expect((await refund({ id: 'd' }, call)).reason).toBe('circuit-open');
      await gate.resetCircuit('refund');
      expect((await refund({ id: 'd' }, call)).success).toBe(true);
      expect(await gate.resolveOnce('refund', 'c', { happened: false }, call)).toBe(true);
      expect(await gate.listUnresolved()).toHaveLength(2 * (index + 1));
    }
  });
});
