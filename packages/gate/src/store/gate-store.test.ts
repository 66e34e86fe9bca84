import { expect, test } from 'vitest';
import { describeEachStore } from './stores.test-support.js';

const circuit = { toolName: 'refund', scope: 'a' };
const call = { scope: 'a', call: 'digest' };
const forEver = { maxFailures: 2, cooldownMs: Number.POSITIVE_INFINITY, probeMs: 60_000 };
const atOnce = { ...forEver, cooldownMs: 0 };
const id = { toolName: 'refund', tenant: undefined, key: 'A1' };
const [mine, theirs] = ['mine', 'theirs'].map((token) => ({ token, args: '{}' }));
const LONG_MS = 600_000;

async function open(circuits, rules, which = circuit) {
  for (const token of 'xy') await circuits.recordFailure(which, { token }, rules);
}

describeEachStore((createStore) => {
  test('failures count once per token, and not while the circuit is open', async () => {
    const { circuits } = createStore();
    const counts = [];
    for (const token of 'xxyz')
      counts.push(await circuits.recordFailure(circuit, { token }, forEver));
    expect(counts.map(({ failures, opened }) => `${failures} ${opened}`)).toEqual([
      '1 false',
      '1 false',
      '2 true',
      '2 false',
    ]);
    expect(await circuits.recordSuccess(circuit, undefined)).toBe(false);
    expect(await circuits.admit(circuit, forEver)).toEqual({ admitted: false, failures: 2 });
  });

  test('one probe at a time decides', async () => {
    const { circuits } = createStore();
    await open(circuits, atOnce);
    const first = await circuits.admit(circuit, atOnce);
    expect((await circuits.admit(circuit, atOnce)).admitted).toBe(false);
    await circuits.releaseProbe(circuit, first.probe);
    const { probe } = await circuits.admit(circuit, atOnce);
    expect(await circuits.recordSuccess(circuit, first.probe)).toBe(false);
    for (const opened of [true, false]) {
      expect(await circuits.recordFailure(circuit, { token: 'z', probe }, atOnce)).toEqual({
        failures: 3,
        opened,
      });
    }
    const last = await circuits.admit(circuit, atOnce);
    expect(await circuits.recordSuccess(circuit, last.probe)).toBe(true);
    expect(await circuits.admit(circuit, atOnce)).toEqual({ admitted: true, failures: 0 });
  });

  test('a reset closes one circuit or all of a tool, and they can open again', async () => {
    const { circuits } = createStore();
    const all = [circuit, { ...circuit, tenant: 't' }, { ...circuit, toolName: 'other' }];
    const admitted = () =>
      Promise.all(all.map(async (one) => (await circuits.admit(one, forEver)).admitted));
    for (const one of all) await open(circuits, forEver, one);
    await circuits.reset('refund', { scope: 'a' });
    expect(await admitted()).toEqual([true, false, false]);
    await circuits.reset('refund', undefined);
    expect(await admitted()).toEqual([true, true, false]);
    await open(circuits, forEver);
    expect(await admitted()).toEqual([false, true, false]);
  });

  test('repeats count running calls, and each token once', async () => {
    const { repeats } = createStore();
    const begin = (token, turn = token) => repeats.begin(call, { token, turn, maxRepeats: 2 });
    expect([await begin('a'), await begin('a'), await begin('b'), await begin('c')]).toEqual([
      0, 0, 0, 1,
    ]);
    for (const token of 'aab') await repeats.end(call, token, token);
    expect(await begin('d')).toBe(0);
    await repeats.end(call, 'd', undefined);
    expect(await begin('e')).toBe(0);
    await repeats.end(call, 'e', 'b');
    expect([await begin('f', 't'), await begin('g', 't'), await begin('h')]).toEqual([1, 1, 2]);
  });

  test('a claim has one holder, and only the holder ends it', async () => {
    const { once } = createStore();
    for (const claim of [mine, mine, theirs]) {
      expect(await once.claim(id, claim, LONG_MS)).toMatchObject({
        state: 'running',
        token: 'mine',
      });
    }
    await once.abandon(id, 'theirs');
    expect([
      await once.release(id, 'theirs'),
      await once.complete(id, theirs, '2', LONG_MS),
    ]).toEqual([false, false]);
    expect(await once.listUnknown()).toEqual([]);
    expect(await once.complete(id, mine, '1', Number.POSITIVE_INFINITY)).toBe(true);
    await once.abandon(id, 'mine');
    expect(await once.release(id, 'mine')).toBe(false);
    expect(await once.claim(id, mine, LONG_MS)).toEqual({ state: 'done', args: '{}', result: '1' });
  });

  test('a late renewal does not revive an abandoned claim', async () => {
    const { once } = createStore();
    await once.claim(id, mine, LONG_MS);
    await once.abandon(id, 'mine');
    await once.renew(id, 'mine', LONG_MS);
    expect(await once.listUnknown()).toMatchObject([{ ...id, state: 'unknown' }]);
  });

  test('a result expires', async () => {
    const { once } = createStore();
    await once.complete(id, mine, '1', 0.5);
    await expect.poll(() => once.inspect(id), { timeout: 30_000 }).toBeUndefined();
  });

  test('no text makes two keys meet', async () => {
    const { once } = createStore();
    const pairs = [
      ['a:b', 'c'],
      ['a', 'b:c'],
      [undefined, 'x'],
      ['', 'x'],
      ['null', 'x'],
      ['{t}', '\ud800'],
      ['{t}', '\ud801'],
      ['__proto__', '","'],
    ];
    const ids = pairs.map(([tenant, key]) => ({ ...id, tenant, key }));
    for (const [index, one] of ids.entries()) {
      await once.claim(one, { token: `t${index}`, args: '{}' }, LONG_MS);
      await once.abandon(one, `t${index}`);
    }
    const listed = await once.listUnknown();
    expect(listed.sort((a, b) => a.token.localeCompare(b.token))).toMatchObject(ids);
  });
});
