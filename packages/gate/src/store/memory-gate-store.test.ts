import { memoryGateStore } from '@agentrig/gate';
import { expect, test } from 'vitest';
import { declined, order, refundGate, times, wait } from '../gate.test-support.js';

const rules = { maxFailures: 1, cooldownMs: 1e9, probeMs: 1e9 };
const circuitOf = (scope) => ({ toolName: 'refund', scope: `s${scope}` });
const onceOf = (key) => ({ toolName: 'refund', tenant: undefined, key: `k${key}` });
const claim = { token: 't', args: '{}' };

test('making room forgets idle scopes, but no scope in use and no live once key', () => {
  const { circuits, repeats, once } = memoryGateStore();
  const begin = (id, token) =>
    repeats.begin({ call: `r${id}` }, { token, turn: 't', maxRepeats: 1 });
  once.claim(onceOf('open'), claim, 1);
  for (let index = 0; index < 120_000; index++) {
    circuits.recordFailure(circuitOf(index), { token: 't' }, rules);
    begin(index, 'a');
    once.complete(onceOf(index), claim, '1', 1e9);
    if (index % 10_000 === 0) circuits.admit(circuitOf(0), rules);
  }
  expect([0, 1].map((scope) => circuits.admit(circuitOf(scope), rules).admitted)).toEqual([
    false,
    true,
  ]);
  expect([begin(1, 'b'), begin(119_999, 'b')]).toEqual([0, 1]);
  expect(['open', 0, 60_000].map((key) => once.inspect(onceOf(key)).state)).toEqual([
    'running',
    'done',
    'done',
  ]);
});

test("forgetScope drops one owner's circuits and loop counts, and no once key", async () => {
  const { gate, reasons, execute } = refundGate(
    { once: ({ orderId }) => orderId },
    { maxRepeats: 1, maxConsecutiveFailures: 1 },
  );
  const owners = [{ scope: 'a', tenant: 't' }, { scope: 'a' }, { scope: 'b', tenant: 't' }];
  const broken = { ...order, orderId: 'A2' };
  for (const owner of owners) await reasons(1, order, owner);
  execute.mockImplementation(declined);
  await reasons(1, broken, owners[0]);
  for (const owner of owners) await reasons(1, {}, owner);

  gate.forgetScope('a', { tenant: 't' });
  const next = async (args) => (await times(3, (index) => reasons(1, args, owners[index]))).flat();
  expect(await next(order)).toEqual(['ok', 'loop', 'loop']);
  expect(await next(broken)).toEqual(['outcome-unknown', 'circuit-open', 'circuit-open']);
  expect(execute).toHaveBeenCalledTimes(3);
});

test('a call outlives forgetScope, which needs a scope', async () => {
  const { gate, refund } = refundGate({ execute: () => wait(1) }, { maxRepeats: 1 });
  const pending = refund(order, { scope: 'a' });
  gate.forgetScope('a');
  expect((await pending).success).toBe(true);
  expect(() => gate.forgetScope()).toThrow('scope must be a string');
});
