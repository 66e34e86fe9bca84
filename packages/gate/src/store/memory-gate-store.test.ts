import { memoryGateStore } from '@agentrig/gate';
import { expect, test } from 'vitest';

const rules = { maxFailures: 1, cooldownMs: 1e9, probeMs: 1e9 };
const circuitOf = (scope) => ({ toolName: 'refund', scope: `s${scope}` });
const onceOf = (key) => ({ toolName: 'refund', tenant: undefined, key: `k${key}` });
const claim = { token: 't', args: '{}' };

test('making room forgets idle scopes, but no scope in use and no live once key', () => {
  const { circuits, repeats, once } = memoryGateStore();
  const begin = (id, token) => repeats.begin(`r${id}`, { token, turn: 't', maxRepeats: 1 });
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
