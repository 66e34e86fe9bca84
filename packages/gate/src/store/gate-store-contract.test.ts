import { memoryGateStore } from '@agentrig/gate';
import { gateStoreContract } from '@agentrig/gate/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { customStore } from './custom-store.test-support.js';
import { describeEachStore } from './stores.test-support.js';

describeEachStore((createStore) => {
  for (const { name, run } of gateStoreContract(createStore)) test(name, run);
});

/** The names of the cases that fail. The clock is fake, so that no wait takes real time. */
async function failedCases(makeStore) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const outcomes = gateStoreContract(makeStore).map(({ name, run }) =>
    run().then(
      () => [],
      () => [name],
    ),
  );
  await vi.runAllTimersAsync();
  return (await Promise.all(outcomes)).flat();
}

test('cases share a store with other data and with each other, and leave nothing unresolved', async () => {
  const store = customStore();
  const id = { toolName: 'refund', tenant: undefined, key: 'A1' };
  await store.once.claim(id, { token: 'other', args: '{}' }, 1);
  for (let round = 0; round < 2; round++) expect(await failedCases(async () => store)).toEqual([]);
  vi.advanceTimersByTime(1e9);
  expect(await store.once.listUnknown()).toMatchObject([{ ...id, token: 'other' }]);
});

test('makeStore must be a function', () => {
  expect(() => gateStoreContract(memoryGateStore())).toThrow('makeStore must be a function');
});

describe('a broken store fails', () => {
  /** Gives simultaneous requests the first one's answer, as if all had read before any wrote. */
  function withStaleReads(verb) {
    const pending = new Map();
    return (id, ...rest) => {
      const text = JSON.stringify(id);
      if (!pending.has(text)) {
        pending.set(
          text,
          verb(id, ...rest).finally(() => pending.delete(text)),
        );
      }
      return pending.get(text);
    };
  }
  const holder = async (once, id) => (await once.inspect(id))?.token;

  // Each row replaces one verb. It is given the sound verb, and the part of the store that has it.
  test.each([
    [
      'once.claim',
      'races: one of many claims',
      (claim, once) => async (id, mine, leaseMs) => {
        const standing = await once.inspect(id);
        if (standing) return standing;
        return { ...(await claim(id, mine, leaseMs)), ...mine };
      },
    ],
    [
      'once.claim',
      'once: a lapsed lease',
      (claim, once) => async (id, mine, leaseMs) => {
        const standing = await once.inspect(id);
        if (standing?.state === 'unknown') await once.release(id, standing.token);
        return claim(id, mine, leaseMs);
      },
    ],
    [
      'once.claim',
      'once: no text',
      (claim) =>
        (id, ...rest) =>
          claim(id.tenant === '' ? { ...id, tenant: undefined } : id, ...rest),
    ],
    [
      'once.inspect',
      'once: a released key',
      (inspect) => async (id) => (await inspect(id)) ?? null,
    ],
    ['once.renew', 'once: a lapsed lease', () => () => {}],
    [
      'once.renew',
      'once: a lapsed lease',
      (renew, once) => async (id, _token, leaseMs) => renew(id, await holder(once, id), leaseMs),
    ],
    [
      'once.abandon',
      'once: an abandoned claim is listed',
      (_abandon, once) => (id, token) => once.renew(id, token, 0),
    ],
    [
      'once.release',
      'once: a claim has one holder',
      (release, once) => async (id) => release(id, await holder(once, id)),
    ],
    [
      'once.complete',
      'once: a result expires',
      (complete) => (id, claim, result) => complete(id, claim, result, 1e12),
    ],
    [
      'once.complete',
      'once: a late result',
      (complete) => (id, claim, result, ttlMs) => complete(id, claim, result ?? 'null', ttlMs),
    ],
    ['once.complete', 'races: one of many results', withStaleReads],
    ['once.listUnknown', 'once: an abandoned claim is listed', () => () => []],
    ['circuits.admit', 'races: one of many calls', withStaleReads],
    [
      'circuits.admit',
      'circuits: a probe follows',
      (admit) => (id, rules) => admit(id, { ...rules, probeMs: 1e12 }),
    ],
    [
      'circuits.recordSuccess',
      'circuits: a success clears',
      (record) => (id, probe) => (probe ? record(id, probe) : false),
    ],
    ['circuits.recordFailure', 'races: every one of many failures', withStaleReads],
    [
      'circuits.recordFailure',
      'circuits: failures count once',
      (record) => (id, failure, rules) =>
        record(id, { ...failure, token: crypto.randomUUID() }, rules),
    ],
    [
      'circuits.recordFailure',
      'circuits: no text',
      (record) =>
        (id, ...rest) =>
          record({ ...id, tenant: id.tenant ?? '' }, ...rest),
    ],
    ['circuits.releaseProbe', 'circuits: one probe at a time', () => () => {}],
    ['circuits.reset', 'circuits: a reset', (reset) => (toolName) => reset(toolName, undefined)],
    ['repeats.begin', 'races: no more than maxRepeats', withStaleReads],
    [
      'repeats.begin',
      'repeats: no text',
      (begin) => (id, call) => begin({ ...id, tenant: undefined }, call),
    ],
    ['repeats.end', 'repeats: running calls count', (end) => (id, token) => end(id, token, 'same')],
  ])('in %s, at "%s"', async (path, expected, breakVerb) => {
    const [part, verb] = path.split('.');
    const failed = await failedCases(() => {
      const store = customStore();
      store[part][verb] = breakVerb(store[part][verb].bind(store[part]), store[part]);
      return store;
    });
    expect(failed).toContainEqual(expect.stringContaining(expected));
  });

  test.each(['keep', 'isKept', 'releaseRun'])('in once.%s', async (verb) => {
    for (const broken of [undefined, () => {}]) {
      const store = memoryGateStore();
      store.once[verb] = broken;
      expect(await failedCases(() => store)).toContainEqual(expect.stringContaining('runs: '));
    }
  });

  test('in forgetScope', async () => {
    const failed = await failedCases(() => ({ ...memoryGateStore(), forgetScope() {} }));
    expect(failed).toEqual([expect.stringContaining('scopes: forgetScope')]);
  });
});
