import { runInNewContext } from 'node:vm';
import { memoryGateStore } from '@agentrig/gate';
import { describe, expect, test } from 'vitest';
import { declined, order, refundGate, times } from './gate.test-support.js';
import { wrapVerbs } from './store/wrap-verbs.test-support.js';

const once = ({ orderId }) => orderId;

/** Like a query builder, it has only `then`, and does nothing until that is called. */
const lazyThenable = (work) => ({
  // biome-ignore lint/suspicious/noThenProperty: a thenable is what is being tested.
  then: (resolve, reject) => void Promise.resolve().then(work).then(resolve, reject),
});
const foreignPromise = runInNewContext('(work) => Promise.resolve().then(work)');

describe.each([
  ['a thenable', lazyThenable],
  ['a promise of another realm', foreignPromise],
])('%s', (_kind, defer) => {
  const deferring = () => wrapVerbs(memoryGateStore(), (_verb, carryOut) => defer(carryOut));

  test('from a store lets a healthy tool run', async () => {
    const { refund, events } = refundGate({}, { store: deferring() });
    expect(await refund()).toEqual({ success: true, data: 'refunded' });
    expect(events.map(({ type }) => type)).toEqual(['gate.succeeded']);
  });

  test('from a store opens, probes, closes and resets a circuit', async () => {
    const { gate, refund, reasons, events } = refundGate(
      { approve: (_args, { context }) => context !== 'deny' },
      { store: deferring(), maxConsecutiveFailures: 1, cooldownMs: 0 },
    );
    await refund({});
    expect(await reasons(2, order, { context: 'deny' })).toEqual(['denied', 'denied']);
    expect(await reasons(1)).toEqual(['ok']);
    await refund({});
    await gate.resetCircuit('refund');
    expect(await reasons(1)).toEqual(['ok']);
    expect(events.filter(({ type }) => type.includes('circuit'))).toMatchObject([
      { type: 'gate.circuit_opened', consecutiveFailures: 1 },
      { type: 'gate.circuit_closed' },
      { type: 'gate.circuit_opened', consecutiveFailures: 1 },
    ]);
  });

  test('from a store limits a burst and stops a loop', async () => {
    const failing = refundGate({ execute: declined }, { store: deferring() });
    await times(100, () => failing.refund());
    expect(failing.execute).toHaveBeenCalledTimes(10);
    const { reasons } = refundGate({}, { store: deferring(), maxRepeats: 2 });
    expect(await reasons(3)).toEqual(['ok', 'ok', 'loop']);
  });

  test('from a store keeps, lists and resolves a once key', async () => {
    const { gate, refund, execute } = refundGate({ once }, { store: deferring() });
    execute.mockImplementationOnce(declined);
    expect((await refund()).reason).toBe('outcome-unknown');
    expect(await gate.listUnresolved()).toMatchObject([{ key: 'A1' }]);
    expect(await gate.resolveOnce('refund', 'A1', { happened: false })).toBe(true);
    expect([(await refund()).repeated, (await refund()).repeated]).toEqual([undefined, true]);
  });

  test('that a store rejects is a failure of the store', async () => {
    const options = { store: wrapVerbs(memoryGateStore(), () => defer(declined)), maxRepeats: 3 };
    const { reasons, events } = refundGate({}, options);
    expect(await reasons(1)).toEqual(['ok']);
    expect(events.map(({ type }) => type)).toEqual(['gate.store_failed', 'gate.succeeded']);
    expect(await refundGate({ once }, options).reasons(1)).toEqual(['store-unavailable']);
  });

  const giving = (value) => () => defer(() => value);
  const rejecting = () => defer(declined);
  const schemaOf = (validate) => ({ '~standard': { version: 1, vendor: 'test', validate } });

  test.each([
    [{ schema: schemaOf(giving({ value: order })) }, 'ok'],
    [{ schema: schemaOf(giving({ issues: [{ message: 'no' }] })) }, 'validation'],
    [{ schema: schemaOf(rejecting) }, 'validation'],
    [{ validate: giving(true) }, 'ok'],
    [{ validate: giving(false) }, 'async-validation'],
    [{ validate: rejecting }, 'async-validation'],
    [{ approve: giving(true) }, 'ok'],
    [{ approve: giving(false) }, 'denied'],
    [{ approve: rejecting }, 'denied'],
    [{ once: giving('A1') }, 'ok'],
    [{ once: rejecting }, 'invalid-key'],
    [{ execute: rejecting }, 'execution'],
    [{ once, execute: rejecting, isHarmless: giving(true) }, 'execution'],
    [{ once, execute: rejecting, isHarmless: giving(false) }, 'outcome-unknown'],
  ])('from callback %# is awaited', async (tool, reason) => {
    for (const args of [order, JSON.stringify(order)]) {
      expect(await refundGate(tool).reasons(1, args)).toEqual([reason]);
    }
  });

  test('from execute or maskError is awaited', async () => {
    const { refund } = refundGate({ execute: giving('paid') }, { maskError: giving('No.') });
    expect([(await refund()).data, (await refund({})).error]).toEqual(['paid', 'No.']);
  });
});
