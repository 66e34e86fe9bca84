import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { declined, never, order, refundGate, wait } from '../gate.test-support.js';
import { customStore } from '../store/custom-store.test-support.js';

const once = ({ orderId }) => orderId;
const LEASE_MS = 10_000;

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Gives the result once the fake clock has moved on far enough for any wait. */
async function eventually(result) {
  await vi.advanceTimersByTimeAsync(3 * LEASE_MS);
  return result;
}

/** A store in which the key is unknown, because its tool threw. */
async function withUnknownKey(args = order) {
  const store = customStore();
  await refundGate({ once, execute: declined }, { store }).refund(args);
  return store;
}

test('what happened is stored, and what did not is run', async () => {
  const reconcile = vi.fn(() => ({ happened: true, result: 'found' }));
  const found = refundGate({ once, reconcile }, { store: await withUnknownKey() });
  const repeat = { success: true, data: 'found', repeated: true };
  expect([await found.refund(), await found.refund()]).toEqual([repeat, repeat]);
  const call = expect.objectContaining({ idempotencyKey: 'A1', uniqueKey: expect.any(String) });
  expect(reconcile).toHaveBeenCalledExactlyOnceWith(order, call);
  expect(found.events[0]).toMatchObject({ type: 'gate.reconciled', happened: true });
  expect(found.execute).not.toHaveBeenCalled();

  const tools = { refund: { reconcile: () => ({ happened: false }) } };
  const lost = refundGate({ once }, { store: await withUnknownKey(), tools });
  expect(await lost.refund()).toEqual({ success: true, data: 'refunded' });
});

test('every spelling of the first attempt is settled', async () => {
  const store = customStore();
  await refundGate({ once: () => 'A1 ', execute: declined }, { store }).refund();
  const { gate, refund } = refundGate({ once, reconcile: () => ({ happened: false }) }, { store });
  expect((await refund()).success).toBe(true);
  expect(await gate.listUnresolved()).toEqual([]);
});

test.each([
  ['cannot_tell', () => undefined],
  ['threw', declined],
  ['timeout', never],
  ['invalid_answer', () => false],
  ['invalid_answer', () => ({ happened: 'no' })],
])('%s is no answer', async (reason, reconcile) => {
  const store = await withUnknownKey();
  const { gate, refund, execute, events } = refundGate({ once, reconcile }, { store });
  expect((await eventually(refund())).reason).toBe('outcome-unknown');
  expect(events[0]).toMatchObject({ type: 'gate.not_reconciled', reason });
  expect(execute).not.toHaveBeenCalled();
  expect(await gate.listUnresolved()).toHaveLength(1);
});

test('it is not asked about a call with other arguments', async () => {
  const reconcile = vi.fn();
  const { refund } = refundGate({ once, reconcile }, { store: await withUnknownKey() });
  expect((await refund({ ...order, amount: 1 })).reason).toBe('key-conflict');
  expect(reconcile).not.toHaveBeenCalled();
});

test('of processes that reconcile at once, one runs the tool', async () => {
  const store = await withUnknownKey();
  const execute = vi.fn(() => wait(30));
  const results = [10, 10, 20, 500].map((delayMs) => {
    const reconcile = () => wait(delayMs).then(() => ({ happened: false }));
    return refundGate({ once, reconcile, execute }, { store }).refund();
  });
  expect(await eventually(Promise.all(results))).toMatchObject(Array(4).fill({ success: true }));
  expect(execute).toHaveBeenCalledOnce();
});

test("a dead process's lease is waited out, even past timeoutMs", async () => {
  const store = customStore();
  const id = { toolName: 'refund', tenant: undefined, key: 'A1' };
  await store.once.claim(id, { token: 'dead', args: '{"amount":25,"orderId":"A1"}' }, LEASE_MS);
  const reconcile = vi.fn(() => ({ happened: false }));
  const result = refundGate({ once, reconcile, timeoutMs: 100 }, { store }).refund();
  await vi.advanceTimersByTimeAsync(LEASE_MS - 1);
  expect(reconcile).not.toHaveBeenCalled();
  expect((await eventually(result)).success).toBe(true);
});

test.each(['timed out', 'was aborted'])(
  'it is not asked while a tool that %s runs on',
  async (how) => {
    const store = customStore();
    const reconcile = vi.fn(() => ({ happened: false }));
    const execute = vi.fn(() => wait(10 * LEASE_MS).then(() => 'late'));
    const tool = { once, reconcile, execute, timeoutMs: how === 'timed out' ? 100 : undefined };
    const [first, other] = [refundGate(tool, { store }), refundGate(tool, { store })];
    const aborter = new AbortController();
    if (how === 'was aborted') setTimeout(() => aborter.abort(), 100);
    await eventually(first.refund(order, { signal: aborter.signal }).catch(() => {}));

    expect(await other.gate.listUnresolved()).toMatchObject([{ key: 'A1' }]);
    for (const { refund } of [first, other]) {
      expect((await eventually(refund())).reason).toBe('outcome-unknown');
    }
    expect(await eventually(other.refund())).toMatchObject({ data: 'late', repeated: true });
    expect([reconcile.mock.calls.length, execute.mock.calls.length]).toEqual([0, 1]);
    expect(await store.once.listUnknown()).toEqual([]);
  },
);

test('a request that the timeout cut short is given a lease to arrive', async () => {
  const reconcile = vi.fn(() => ({ happened: true }));
  const execute = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const { refund } = refundGate({ once, reconcile, execute, timeoutMs: 100 });
  const result = refund().then(() => refund());
  await vi.advanceTimersByTimeAsync(LEASE_MS);
  expect(reconcile).not.toHaveBeenCalled();
  expect((await eventually(result)).repeated).toBe(true);
});
