import { memoryGateStore } from '@agentrig/gate';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  declined,
  interrupt,
  never,
  order,
  refundGate,
  times,
  wait,
} from '../gate.test-support.js';
import { describeEachStore } from '../store/stores.test-support.js';

const once = ({ orderId }) => orderId;
const patiently = { timeout: 30_000 };
const repeat = { success: true, data: 'refunded', repeated: true };

/** An `execute` that ends when the test says so. */
function controlled() {
  const control = {};
  control.started = new Promise((started) => {
    control.execute = () =>
      new Promise((resolve, reject) => {
        Object.assign(control, { resolve, reject });
        started();
      });
  });
  return control;
}

describeEachStore((createStore) => {
  const setUp = (tool = {}, options = {}) =>
    refundGate({ once, ...tool }, { store: createStore(), onceLeaseMs: 600_000, ...options });

  test('simultaneous and later calls share one approval and one execution, across scopes', async () => {
    const [validate, approve] = [vi.fn(), vi.fn(() => true)];
    const { refund, execute } = setUp({ validate, approve });
    const results = await times(50, (index) => refund(order, { scope: `s${index % 2}` }));
    expect(results.filter(({ repeated }) => repeated)).toEqual(Array(49).fill(repeat));
    expect(await refund({ amount: 25, orderId: 'A1' })).toEqual(repeat);
    expect([validate, approve].map(({ mock }) => mock.calls.length)).toEqual([51, 1]);
    expect(execute.mock.calls).toMatchObject([[order, { idempotencyKey: 'A1' }]]);
    validate.mockReturnValue(false);
    expect((await refund()).reason).toBe('async-validation');
  });

  test('a key belongs to one tool and one tenant', async () => {
    const { gate, refund, execute } = setUp();
    for (const tenant of [undefined, 'a', 'b', 'a']) await refund(order, { tenant });
    await gate.guard({ name: 'ship', once, execute }, { arguments: order });
    expect(execute).toHaveBeenCalledTimes(4);
  });

  test('another gate waits for the result, and refuses other arguments', async () => {
    const [store, control] = [createStore(), controlled()];
    const first = setUp({ execute: control.execute }, { store }).refund();
    await control.started;
    const other = setUp({}, { store });
    const waiting = other.refund();
    expect((await other.refund({ ...order, amount: 26 })).reason).toBe('key-conflict');
    expect((await setUp({ timeoutMs: 5 }, { store }).refund()).error).toContain('still running');
    expect(await other.gate.resolveOnce('refund', 'A1', { happened: false })).toBe(false);
    control.resolve('refunded');
    expect([(await first).data, await waiting]).toEqual(['refunded', repeat]);
    expect((await other.refund({ ...order, amount: 26 })).reason).toBe('key-conflict');
    expect(other.execute).not.toHaveBeenCalled();
  });

  test.each([undefined, null, '', 0, false])('the result %j is kept', async (data) => {
    const { refund } = setUp({ execute: () => data });
    await refund();
    expect(await refund()).toEqual({ ...repeat, data });
  });

  test.each([
    ['a throw', { execute: declined }],
    ['a timeout', { execute: never, timeoutMs: 1, isHarmless: () => true }],
    ['a failing isHarmless', { execute: declined, isHarmless: declined }],
  ])('after %s the outcome is unknown until it is resolved', async (_what, tool) => {
    const { gate, reasons, refund, execute } = setUp(tool, { onceTtlMs: 60_000 });
    const tenant = { tenant: 'acme' };
    expect(await reasons(5, order, tenant)).toEqual(Array(5).fill('outcome-unknown'));
    // Not every store keeps the error, which has a test of its own.
    expect((await gate.listUnresolved()).map(({ error: _, ...call }) => call)).toEqual([
      { toolName: 'refund', key: 'A1', tenant: 'acme', args: order, startedAt: expect.any(Date) },
    ]);
    expect(await gate.resolveOnce('refund', 'A1', { happened: false })).toBe(false);
    expect(await gate.resolveOnce('refund', 'A1', { happened: false }, tenant)).toBe(true);
    await refund(order, tenant);
    await gate.resolveOnce('refund', 'A1', { happened: true, result: 'refunded' }, tenant);
    expect([await refund(order, tenant), await gate.listUnresolved()]).toEqual([repeat, []]);
    expect(execute).toHaveBeenCalledTimes(2);
  });

  test('a harmless error frees the key', async () => {
    const { refund, execute } = setUp({ isHarmless: (error) => error.message === 'declined' });
    execute.mockImplementationOnce(declined);
    expect((await refund()).error).toBe('[Execution Failed]: declined');
    expect(await refund()).toEqual({ success: true, data: 'refunded' });
  });

  test.each([
    ['resolve', 'refunded', repeat],
    ['reject', 'harmless', { success: true, data: 'again' }],
  ])('after an abort, a late %s settles the key', async (settle, value, next) => {
    const [control, controller] = [controlled(), new AbortController()];
    const { refund, execute, events } = setUp({ execute: () => 'again', isHarmless: () => true });
    execute.mockImplementationOnce(control.execute);
    const pending = refund(order, { signal: controller.signal });
    await control.started;
    controller.abort('stop');
    await expect(pending).rejects.toBe('stop');
    expect((await refund()).reason).toBe('outcome-unknown');
    control[settle](value);
    await expect.poll(() => events.at(-1).type, patiently).toBe('gate.late_result');
    expect(await refund()).toEqual(next);
  });

  test.each([
    ['a timeout', { timeoutMs: 1, isHarmless: () => true }, undefined],
    ['an abort', { isHarmless: () => true }, 'stop'],
    ['an abort for an interrupt elsewhere', {}, interrupt],
  ])(
    'a tool that only passes on %s has not shown that nothing happened',
    async (_what, tool, reason) => {
      const [store, controller] = [createStore(), new AbortController()];
      const release = vi.spyOn(store.once, 'release');
      const obedient = (_args, { signal }) =>
        new Promise((_resolve, reject) => {
          signal.addEventListener('abort', () => reject(signal.reason));
          if (reason) controller.abort(reason);
        });
      const { refund, execute } = setUp({ ...tool, execute: obedient }, { store });
      await refund(order, { signal: controller.signal }).catch(() => {});
      await wait(0);
      expect(release).not.toHaveBeenCalled();
      expect((await refund()).reason).toBe('outcome-unknown');
      expect(execute).toHaveBeenCalledOnce();
    },
  );

  test('a finding about one attempt does not free the next', async () => {
    const { gate, refund, execute } = setUp({ execute: declined });
    await refund();
    const [first] = await gate.listUnresolved();
    const resolve = () => gate.resolveOnce('refund', 'A1', { happened: false }, first);
    expect(await resolve()).toBe(true);
    await wait(5);
    await refund();
    expect(await resolve()).toBe(false);
    await refund();
    expect(execute).toHaveBeenCalledTimes(2);
  });

  test('a store that fails while another gate runs the tool leaves the outcome unknown', async () => {
    const [store, control] = [createStore(), controlled()];
    const first = setUp({ execute: control.execute }, { store }).refund();
    await control.started;
    vi.spyOn(store.once, 'inspect').mockImplementation(declined);
    const { reasons, events } = setUp({}, { store });
    expect(await reasons(1)).toEqual(['outcome-unknown']);
    expect(events[0].type).toBe('gate.store_failed');
    control.resolve();
    await first;
  });

  test('a late result overrides a resolution that it did not happen', async () => {
    const control = controlled();
    const { gate, refund, events } = setUp({ execute: control.execute, timeoutMs: 1 });
    await refund();
    await gate.resolveOnce('refund', 'A1', { happened: false });
    control.resolve('refunded');
    await expect.poll(() => events.at(-1).type, patiently).toBe('gate.late_result');
    expect(await refund()).toEqual(repeat);
  });

  test.each([
    [interrupt, 'ok'],
    [{ ...interrupt, name: 'ParentCommand' }, 'outcome-unknown'],
  ])('%j passes through, and the next call is %s', async (thrown, reason) => {
    const { refund, reasons, execute } = setUp();
    execute.mockRejectedValueOnce(thrown);
    await expect(refund()).rejects.toBe(thrown);
    expect(await reasons(1)).toEqual([reason]);
  });

  test('an abort before the start, or a denial, leaves the key free', async () => {
    const [store, controller] = [createStore(), new AbortController()];
    const { claim } = store.once;
    store.once.claim = (...given) => {
      controller.abort('stop');
      return claim.apply(store.once, given);
    };
    const { refund, reasons } = setUp({ approve: (_args, { scope }) => !scope }, { store });
    await expect(refund(order, { signal: controller.signal })).rejects.toBe('stop');
    const both = await Promise.all([reasons(1, order, { scope: 'denied' }), reasons(1)]);
    expect(both).toEqual([['denied'], ['ok']]);
  });
});

test.each(['', ' ', undefined, null, Number.NaN, {}, true])(
  'the key %j is refused',
  async (key) => {
    const { reasons, execute } = refundGate({ once: () => key });
    expect(await reasons(1)).toEqual(['invalid-key']);
    expect(execute).not.toHaveBeenCalled();
  },
);

test('simultaneous calls share a failure too, which the breaker counts once', async () => {
  const { refund, execute } = refundGate({ once, execute: declined, isHarmless: () => true });
  const results = await times(50, () => refund());
  expect(new Set(results.map(({ error }) => error))).toEqual(
    new Set(['[Execution Failed]: declined']),
  );
  expect(execute).toHaveBeenCalledOnce();
  expect((await refund()).reason).toBe('execution');
});

test('a result lasts 24 hours, and an unknown outcome for ever', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [done, unknown] = [refundGate({ once }), refundGate({ once, execute: declined })];
  await Promise.all([done.refund(), unknown.refund()]);
  expect(vi.getTimerCount()).toBe(0);
  vi.advanceTimersByTime(86_400_000 - 1);
  expect((await done.refund()).repeated).toBe(true);
  vi.advanceTimersByTime(1);
  expect((await done.refund()).repeated).toBeUndefined();
  vi.advanceTimersByTime(1e12);
  await unknown.refund();
  expect(unknown.execute).toHaveBeenCalledOnce();
});

test('the lease is renewed for as long as the tool runs', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const store = memoryGateStore();
  const renew = vi.spyOn(store.once, 'renew');
  refundGate({ once, execute: () => wait(3_500) }, { store, onceLeaseMs: 3_000 }).refund();
  await vi.advanceTimersByTimeAsync(10_000);
  expect(renew).toHaveBeenCalledTimes(3);
});

test('no mask hides that the outcome is unknown', async () => {
  const { refund } = refundGate({ once, execute: declined }, { maskError: () => 'Failed.' });
  expect((await refund()).error).toMatch(/^Failed\. The outcome is unknown/);
});

test('resolveOnce refuses an outcome that is not explicit', async () => {
  await expect(refundGate().gate.resolveOnce('refund', 'A1', { result: 1 })).rejects.toThrow(
    'outcome must be',
  );
});

test('calls that wait for another gate give up together', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const store = memoryGateStore();
  refundGate({ once, execute: never }, { store }).refund();
  await vi.advanceTimersByTimeAsync(0);
  const { refund } = refundGate({ once, timeoutMs: 1_000 }, { store });
  const seen = [];
  times(5, async () => seen.push((await refund()).reason));
  await vi.advanceTimersByTimeAsync(1_000);
  expect(seen).toEqual(Array(5).fill('outcome-unknown'));
});

test('with the store down, the model is not told that an earlier call never ran', async () => {
  const store = memoryGateStore();
  const { refund } = refundGate({ once }, { store });
  await refund();
  vi.spyOn(store.once, 'claim').mockImplementation(declined);
  expect((await refund()).error).toContain('An earlier call for the same key may have run');
});
