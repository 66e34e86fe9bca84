import { AgenticGate, memoryGateStore } from '@agentrig/gate';
import { isKeyUnresolved, releaseRunKeys } from '@agentrig/gate/internal';
import { sqliteGateStore } from '@agentrig/gate/sql';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { again, durableGate, newCall, paused, stopped } from './durable.test-support.js';
import { declined, never, order } from './gate.test-support.js';
import { customStore } from './store/custom-store.test-support.js';
import { describeEachStore } from './store/stores.test-support.js';
import { wrapVerbs } from './store/wrap-verbs.test-support.js';

const once = ({ orderId }) => orderId;
const KEY = { toolName: 'refund', tenant: undefined, key: 'A1' };
const REFUNDED = { success: true, data: 'refunded' };
const newStore = () => sqliteGateStore(':memory:');

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
afterEach(() => {
  warn.mockClear();
  vi.useRealTimers();
});

/** Makes a call in a process that dies just before this verb or effect, and gives the call as resumed. */
async function crashBefore(step, tool, options) {
  const call = newCall();
  await new Promise<void>((died) => {
    let isDead = false;
    const store = wrapVerbs(options.store, (verb, carryOut) => {
      isDead ||= verb === step;
      if (!isDead) return carryOut();
      died();
      return never();
    });
    function execute() {
      if (step !== 'effect') return 'refunded';
      isDead = true;
      died();
      return never();
    }
    const doomed = { ...options, store: { ...store, timeoutMs: Number.POSITIVE_INFINITY } };
    void durableGate({ ...tool, execute }, doomed).refund(call);
  });
  return again(call);
}

test('a call is approved, journaled, claimed and confirmed before it runs', async () => {
  const steps = [];
  const note = (step, value?) => () => void steps.push(step) ?? value;
  const store = wrapVerbs(newStore(), (verb, carryOut) => {
    if (verb.startsWith('once.')) steps.push(verb);
    return carryOut();
  });
  const tool = { once, needsApproval: true, approve: note('approve', true), execute: note('run') };
  await durableGate(tool, { store, onceLeaseMs: 60_000 }).refund(
    newCall({
      decisionOn: note('decision', { approved: true }),
      beforeStart: note('start'),
      confirmOwner: note('confirm'),
    }),
  );
  expect(steps.join(' ')).toBe(
    'once.keep once.inspect approve decision start once.claim confirm run once.complete',
  );
  expect(warn).not.toHaveBeenCalled();
});

describe('the tool that was in flight', () => {
  const refusing = { validate: () => false, approve: () => false, needsApproval: true };

  test('runs again if it is idempotent, with the same key, whatever the policies say now', async () => {
    const options = { store: newStore(), maxRepeats: 1, maxConsecutiveFailures: 1 };
    const call = await crashBefore('effect', { idempotent: true }, options);
    const { refund, execute } = durableGate({ idempotent: true, ...refusing }, options);
    await refund(newCall(), {});
    expect((await refund(newCall(), { ...order, amount: 1 })).reason).toBe('circuit-open');
    expect(await refund(call)).toEqual(REFUNDED);
    await refund(again(call));
    const [first, second] = execute.mock.calls.map(([, { uniqueKey }]) => uniqueKey);
    expect([first, first.length]).toEqual([second, 36]);
  });

  test.each([
    ['has no policy', {}, {}],
    ['has become idempotent', {}, { idempotent: true }],
    ['is no longer idempotent', { idempotent: true }, {}],
    ['has gained a key', {}, { once }],
    ['has lost its key', { once }, {}],
    ['has another schema', { once }, { once, schema: { type: 'object', required: ['id'] } }],
    ['is gone', { idempotent: true }, { name: 'other' }],
  ])('has an unknown outcome if it %s', async (_, before, now) => {
    const options = { store: newStore(), maskError: () => 'Hidden.' };
    const call = await crashBefore('effect', before, options);
    const { refund, execute } = durableGate({ ...now, ...refusing }, options);
    const error = expect.stringContaining('may or may not have taken effect');
    expect(await refund(call)).toMatchObject({ reason: 'outcome-unknown', error });
    expect(execute).not.toHaveBeenCalled();
  });

  test('gives the result that is stored under the key that it had, as no repeat', async () => {
    const options = { store: newStore() };
    const call = await crashBefore('circuits.recordSuccess', { once }, options);
    const { refund, execute } = durableGate({ once: () => 'changed', ...refusing }, options);
    expect(await refund(call)).toEqual(REFUNDED);
    expect(execute).not.toHaveBeenCalled();
  });

  test.each([
    ['SQL', newStore],
    ['custom', customStore],
  ])('runs if its key was never claimed in a %s store', async (_, createStore) => {
    const options = { store: createStore() };
    const call = await crashBefore('once.claim', { once }, options);
    expect(await durableGate({ once, ...refusing }, options).refund(call)).toEqual(REFUNDED);
  });

  test.each([
    [{ happened: true, result: 'found' }, 'found', 0],
    [{ happened: false }, 'refunded', 1],
  ])('is settled by a reconcile or a person that says %o', async (outcome, data, runs) => {
    for (const reconcile of [() => outcome, () => undefined, undefined]) {
      const options = { store: newStore() };
      let call = await crashBefore('effect', { once }, options);
      const { gate, refund, execute } = durableGate({ once, reconcile, ...refusing }, options);
      if (!reconcile?.()) {
        await expect(refund(call)).rejects.toBe(paused);
        expect(call.pauseUntilResolved).toHaveBeenCalledWith({ key: 'A1', args: order });
        expect(await isKeyUnresolved(gate, KEY)).toBe(true);
        expect(await gate.resolveOnce('refund', 'A1', outcome)).toBe(true);
        expect(await isKeyUnresolved(gate, KEY)).toBe(false);
        call = again(call);
      }
      expect(await refund(call)).toEqual({ success: true, data });
      expect(execute).toHaveBeenCalledTimes(runs);
    }
  });

  test('runs again in place of a pause if it is both once and idempotent', async () => {
    const [tool, options] = [{ once, idempotent: true }, { store: newStore() }];
    const call = await crashBefore('effect', tool, options);
    const { refund, execute } = durableGate(tool, options);
    expect((await refund(newCall({ runKey: 'other' }))).reason).toBe('outcome-unknown');
    expect(await refund(call)).toEqual(REFUNDED);
    expect(await refund(again(call))).toEqual(REFUNDED);
    expect(execute).toHaveBeenCalledOnce();
  });

  test.each([
    ['memory', memoryGateStore],
    ['SQL', newStore],
    ['custom', customStore],
  ])('does not run on the word of a %s store that has forgotten it', async (_, createStore) => {
    const call = await crashBefore('effect', { once }, { store: createStore() });
    const { gate, refund, execute } = durableGate({ once }, { store: createStore() });
    for (const attempt of [call, again(call)]) await expect(refund(attempt)).rejects.toBe(paused);
    expect(await gate.listUnresolved()).toMatchObject([{ key: 'A1', args: order }]);
    expect(execute).not.toHaveBeenCalled();
    await gate.resolveOnce('refund', 'A1', { happened: false });
    expect(await refund(again(call))).toEqual(REFUNDED);
  });

  test('pauses an equal call beside it, while other runs are told', async () => {
    const options = { store: newStore() };
    const call = await crashBefore('effect', { once }, options);
    const { refund } = durableGate({ once }, options);
    const calls = [
      newCall({ runKey: 'other', isResumed: true }),
      newCall({ isResumed: true }),
      call,
    ];
    expect(await Promise.allSettled(calls.map((each) => refund(each)))).toMatchObject([
      { value: { reason: 'outcome-unknown' } },
      { reason: paused },
      { reason: paused },
    ]);
  });
});

test('without a crash, the model is told of an unknown outcome as ever', async () => {
  const { refund } = durableGate({ once, execute: declined }, { store: newStore() });
  for (const call of [newCall(), newCall()]) {
    expect((await refund(call)).reason).toBe('outcome-unknown');
  }
});

describe('needsApproval', () => {
  const decided = (decision) => newCall({ decisionOn: () => decision });

  test('pauses with the checked arguments, and passes a denial on with its reason', async () => {
    const { refund, execute } = durableGate({ needsApproval: ({ amount }) => amount > 10 });
    const call = newCall();
    await expect(refund(call, JSON.stringify({ ...order, extra: 1 }))).rejects.toBe(paused);
    expect(call.decisionOn).toHaveBeenCalledWith(order);
    expect(call.beforeStart).not.toHaveBeenCalled();
    expect((await refund(decided({ approved: false, reason: 'Too much.' }))).error).toBe(
      "[Approval Denied]: Tool 'refund' did not run. Too much.",
    );
    expect(execute).not.toHaveBeenCalled();
    expect(await refund(decided({ approved: true }))).toEqual(REFUNDED);
    expect(await refund(newCall(), { ...order, amount: 5 })).toEqual(REFUNDED);
  });

  test('lets a call through only if every rule gives false', async () => {
    const named = (needsApproval) => ({ tools: { refund: { needsApproval } } });
    for (const { refund } of [
      durableGate({ needsApproval: false }, named(true)),
      durableGate({ needsApproval: true }, named(false)),
      durableGate(
        {},
        named(() => undefined),
      ),
    ]) {
      await expect(refund(newCall())).rejects.toBe(paused);
    }
    expect((await durableGate({}, named(declined)).refund(newCall())).reason).toBe('denied');
  });

  test('is refused loudly where the run cannot pause', async () => {
    const { refund } = durableGate({ needsApproval: true });
    expect((await refund(newCall({ canPause: false }))).reason).toBe('denied');
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('as idempotent'));
  });

  test('a denial holds after the policy has been removed', async () => {
    const call = { ...decided({ approved: false }), wasSentForApproval: true };
    expect((await durableGate().refund(call)).reason).toBe('denied');
  });

  test('is refused outside a durable run, loudly, unless the call is a repeat', async () => {
    const tool = { once, needsApproval: true };
    const { refund, execute, events } = durableGate(tool, { store: newStore() });
    for (let count = 0; count < 2; count++) expect((await refund()).reason).toBe('denied');
    expect(events[0].type).toBe('gate.approval_unavailable');
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('outside a durable run'));
    await refund(decided({ approved: true }));
    for (const call of [newCall(), undefined]) expect((await refund(call)).repeated).toBe(true);
    expect(execute).toHaveBeenCalledOnce();
  });
});

test.each([
  [{ needsApproval: 'yes' }, 'needsApproval of tool'],
  [{ idempotent: () => true }, 'idempotent of tool'],
  [{ reconcile: () => undefined }, 'reconcile without once'],
])('%o is refused', (policies, message) => {
  const tool = { name: 'refund', schema: { type: 'object' }, execute() {} };
  expect(() => new AgenticGate().registerTool({ ...tool, ...policies })).toThrow(message);
  expect(() => new AgenticGate({ tools: { refund: policies } }).registerTool(tool)).toThrow(
    message,
  );
});

describe('the keys that a run depends on', () => {
  test('outlast their time, in every spelling, until the last run has let go', async () => {
    vi.useFakeTimers();
    const needsApproval = (_, { context }) => context?.runKey === 'waits';
    const { gate, refund } = durableGate({ once, needsApproval });
    const isRepeat = async (orderId) => (await refund(undefined, { ...order, orderId })).repeated;
    await refund(newCall({ runKey: 'paid' }));
    await refund(newCall({ runKey: 'repeated' }), { ...order, orderId: 'A1 ' });
    await refund(newCall({ runKey: 'waits' }), { ...order, orderId: 'A2' }).catch(() => {});
    await isRepeat('A2');
    vi.advanceTimersByTime(9 * 86_400_000);

    await releaseRunKeys(gate, 'paid');
    expect([await isRepeat('A1'), await isRepeat('A2')]).toEqual([true, true]);
    for (const runKey of ['repeated', 'waits']) await releaseRunKeys(gate, runKey);
    expect([await isRepeat('A1'), await isRepeat('A2')]).toEqual([undefined, undefined]);
  });

  test.each([
    ['in_memory', memoryGateStore],
    ['not_supported', customStore],
  ])('a store that is %s is reported, and refused by a strict rig', async (reason, createStore) => {
    const { refund, events } = durableGate({ once }, { store: createStore() });
    for (let count = 0; count < 2; count++) expect((await refund(newCall())).success).toBe(true);
    expect(events[0]).toMatchObject({ type: 'gate.keys_not_kept', reason });
    expect(warn).toHaveBeenCalledOnce();
    const strict = durableGate({ once }, { store: createStore(), isStrict: true });
    expect((await strict.refund(newCall())).reason).toBe('store-unavailable');
  });

  test.each(['once.keep', 'once.inspect', 'once.claim'])(
    'a failed %s stops the run',
    async (down) => {
      const store = wrapVerbs(newStore(), (verb, carryOut) =>
        (verb === down ? declined : carryOut)(),
      );
      const { refund, execute } = durableGate({ once }, { store });
      await expect(refund(newCall())).rejects.toBe(stopped);
      expect(execute).not.toHaveBeenCalled();
    },
  );
});

describe('a call that is made again counts once', () => {
  function suite(createStore) {
    // The custom store is one from before durable runs, which forgets a call once it has ended.
    test.skipIf(createStore === customStore)('for the loop guard and the breaker', async () => {
      const options = { store: createStore(), maxRepeats: 2, maxConsecutiveFailures: 3 };
      const tool = { idempotent: true, needsApproval: true, execute: declined };
      const { refund } = durableGate(tool, options);
      const approved = { decisionOn: () => ({ approved: true }) };
      const waiting = newCall();
      for (let count = 0; count < 3; count++)
        await expect(refund(again(waiting))).rejects.toBe(paused);
      const call = again(waiting, approved);
      await refund(call);
      for (let count = 0; count < 3; count++) await refund(again(call));
      expect((await refund(newCall(approved))).reason).toBe('execution');
      expect((await refund(newCall(approved))).reason).toBe('loop');
    });
  }
  describe('SQL', () => suite(newStore));
  describeEachStore(suite);

  test('and its count outlasts a pause of days', async () => {
    vi.useFakeTimers();
    const { refund } = durableGate({}, { maxRepeats: 1 });
    await refund(newCall());
    vi.advanceTimersByTime(9 * 86_400_000);
    expect((await refund(newCall())).reason).toBe('loop');
  });
});

describe('what stops a run passes through, and is no failure', () => {
  const wrapped = new Error('An inner agent failed', { cause: paused });
  const stop = () => Promise.reject(wrapped);

  test.each(['beforeStart', 'confirmOwner'])(
    'from %s, which leaves the key free',
    async (method) => {
      for (const tool of [{ once }, {}]) {
        const { refund, execute } = durableGate(tool, { store: newStore() });
        await expect(refund(newCall({ [method]: stop }))).rejects.toBe(wrapped);
        expect(execute).not.toHaveBeenCalled();
        expect(await refund(newCall())).toEqual(REFUNDED);
      }
    },
  );

  test.each(['validate', 'approve', 'needsApproval', 'once', 'execute'])(
    'from %s',
    async (name) => {
      const { refund, events } = durableGate({ [name]: stop }, { maxConsecutiveFailures: 1 });
      for (let count = 0; count < 2; count++) await expect(refund()).rejects.toBe(wrapped);
      expect(events).toEqual([]);
    },
  );

  test('from a once tool, whose outcome is then unknown even if it looks like an interrupt', async () => {
    const disguised = Object.assign(new Error('', { cause: paused }), { is_bubble_up: true });
    const execute = () => Promise.reject(disguised);
    const { gate, refund } = durableGate({ once, execute, isHarmless: () => true });
    await expect(refund()).rejects.toBe(disguised);
    expect(await gate.listUnresolved()).toHaveLength(1);
  });
});
