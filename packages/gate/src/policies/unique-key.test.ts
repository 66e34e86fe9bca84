import { createHash } from 'node:crypto';
import { AgenticGate } from '@agentrig/gate';
import { expect, test } from 'vitest';
import { durableGate, newCall } from '../durable.test-support.js';

async function uniqueKeyOf(name, tenant, key) {
  const tool = { name, once: () => key, execute: (_, { uniqueKey }) => uniqueKey };
  return (await new AgenticGate().guard(tool, { arguments: {} }, { tenant })).data;
}

test('the key never changes, and look-alikes share it', async () => {
  for (const key of ['A-1', ' A\u20131\u200b']) {
    expect(await uniqueKeyOf('refund', 'acme', key)).toBe('1f92d094-4cde-8235-80cd-7e730dc43ef1');
  }
});

test('tools, tenants, keys, runs and calls each have their own', async () => {
  const { refund } = durableGate({ execute: (_, { uniqueKey }) => uniqueKey });
  const ofCall = async (runKey, callKey) => (await refund(newCall({ runKey, callKey }))).data;
  const keys = await Promise.all([
    uniqueKeyOf('refund', undefined, 'A1'),
    uniqueKeyOf('refund', '', 'A1'),
    uniqueKeyOf('refund', 'a:b', 'c'),
    uniqueKeyOf('refund', 'a', 'b:c'),
    uniqueKeyOf('charge', 'a', 'b:c'),
    uniqueKeyOf('charge', 'a', '\ud800'),
    uniqueKeyOf('charge', 'a', '\ud801'),
    ofCall('a', '1'),
    ofCall('a', '2'),
    ofCall('b', '1'),
  ]);
  expect(new Set(keys).size).toBe(keys.length);
  expect((await refund()).data).toBeUndefined();
});

test('it is a UUID made of a SHA-256, at every length', async () => {
  for (let length = 1; length < 200; length++) {
    const key = 'é€😀'.repeat(length % 3) + 'k'.repeat(length);
    const hex = createHash('sha256').update(`["once","refund",null,"${key}"]`).digest('hex');
    const uuid = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
    expect(await uniqueKeyOf('refund', undefined, key)).toBe(uuid);
  }
});
