import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { declined, interrupt, order, refundGate, times, wait } from '../gate.test-support.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('opens after three failures in a row, for that scope alone', async () => {
  const { reasons, refund } = refundGate();
  const call = { scope: 'a' };
  await reasons(2, {}, call);
  await refund(order, call);
  expect(await reasons(4, {}, call)).toEqual([
    'validation',
    'validation',
    'validation',
    'circuit-open',
  ]);
  expect((await refund(order, call)).error).toBe(
    `[Circuit Breaker OPEN]: Tool 'refund' has failed 3 consecutive times. Call gate.resetCircuit("refund") once the underlying issue is resolved.`,
  );
  expect(await reasons(1, order, { scope: 'b' })).toEqual(['ok']);
});

test.each([0, -1])('%i turns it off', async (maxConsecutiveFailures) => {
  const { reasons } = refundGate({ execute: declined }, { maxConsecutiveFailures });
  expect(new Set(await reasons(20))).toEqual(new Set(['execution']));
});

test('one probe follows each cooldown', async () => {
  const { reasons, refund, execute, events } = refundGate(
    { execute: declined },
    { cooldownMs: 50 },
  );
  await reasons(3);
  vi.advanceTimersByTime(50);
  await times(20, () => refund());
  expect(execute).toHaveBeenCalledTimes(4);
  vi.advanceTimersByTime(49);
  expect(await reasons(1)).toEqual(['circuit-open']);
  vi.advanceTimersByTime(1);
  execute.mockResolvedValue('refunded');
  expect(await reasons(2)).toEqual(['ok', 'ok']);
  expect(events.filter(({ type }) => type.includes('circuit'))).toMatchObject([
    { type: 'gate.circuit_opened', consecutiveFailures: 3 },
    { type: 'gate.circuit_opened', consecutiveFailures: 4 },
    { type: 'gate.circuit_closed' },
  ]);
});

test('a probe that is interrupted makes way for another', async () => {
  const { reasons, refund, execute } = refundGate();
  await reasons(3, {});
  vi.advanceTimersByTime(30_000);
  execute.mockRejectedValueOnce(interrupt);
  await expect(refund()).rejects.toBe(interrupt);
  expect(await reasons(1)).toEqual(['ok']);
});

test('with no cooldown it waits for resetCircuit, of one scope or of all', async () => {
  const { gate, reasons } = refundGate({}, { cooldownMs: Number.POSITIVE_INFINITY });
  for (const scope of ['a', 'b']) await reasons(3, {}, { scope });
  vi.advanceTimersByTime(1e12);
  gate.resetCircuit('refund', { scope: 'a' });
  expect(await reasons(1, order, { scope: 'a' })).toEqual(['ok']);
  expect(await reasons(1, order, { scope: 'b' })).toEqual(['circuit-open']);
  gate.resetCircuit('refund');
  expect(await reasons(1, order, { scope: 'b' })).toEqual(['ok']);
});

test('denials do not count', async () => {
  expect(await refundGate({ approve: () => false }).reasons(5)).toEqual(Array(5).fill('denied'));
});

test('one success releases a whole burst', async () => {
  const { refund, execute } = refundGate({ execute: () => wait(100) });
  const pending = times(100, () => refund());
  await vi.advanceTimersByTimeAsync(100);
  expect(execute).toHaveBeenCalledTimes(100);
  await vi.advanceTimersByTimeAsync(100);
  expect((await pending).every(({ success }) => success)).toBe(true);
  expect(vi.getTimerCount()).toBe(0);
});

test('other scopes are not held, and slow calls do not block a burst for ever', async () => {
  const { refund, execute } = refundGate({ execute: () => wait(1e6) });
  times(30, (index) => refund(order, { scope: `s${index}` }));
  times(40, () => refund());
  await vi.advanceTimersByTimeAsync(0);
  expect(execute).toHaveBeenCalledTimes(40);
  await vi.advanceTimersByTimeAsync(2_000);
  expect(execute).toHaveBeenCalledTimes(70);
});

test('a held call can be aborted', async () => {
  const { refund, execute } = refundGate({ execute: () => wait(100) }, { maxBurst: 1 });
  const controller = new AbortController();
  refund();
  const held = refund(order, { signal: controller.signal });
  controller.abort('stop');
  await expect(held).rejects.toBe('stop');
  await vi.runAllTimersAsync();
  expect(execute).toHaveBeenCalledOnce();
});

test('a call that is aborted while it waits gives up no turn of another', async () => {
  const { refund, execute } = refundGate(
    { execute: () => wait(100).then(declined) },
    { maxBurst: 1 },
  );
  const controller = new AbortController();
  refund();
  const aborted = expect(refund(order, { signal: controller.signal })).rejects.toBe('stop');
  refund();
  await vi.advanceTimersByTimeAsync(50);
  controller.abort('stop');
  await aborted;
  expect(execute).toHaveBeenCalledOnce();
  await vi.advanceTimersByTimeAsync(150);
  expect([execute.mock.calls.length, vi.getTimerCount()]).toEqual([2, 0]);
});

test('simultaneous calls start in order, and a tool that fails at once gets one burst', async () => {
  const { refund, execute } = refundGate({ execute: () => JSON.parse('') });
  await times(100, (amount) => {
    const args = { ...order, amount };
    return refund(amount % 2 ? args : JSON.stringify(args));
  });
  expect(execute.mock.calls.map(([{ amount }]) => amount)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('a burst keeps its limit when the burst of another scope ends', async () => {
  const slowly = (_args, { scope }) => wait(scope === 'first' ? 10 : 100);
  const { refund, execute } = refundGate({ execute: slowly }, { maxBurst: 1 });
  for (const scope of ['first', 'second']) refund(order, { scope });
  await vi.advanceTimersByTimeAsync(50);
  refund(order, { scope: 'second' });
  await vi.advanceTimersByTimeAsync(49);
  expect(execute).toHaveBeenCalledTimes(2);
  await vi.advanceTimersByTimeAsync(1);
  expect(execute).toHaveBeenCalledTimes(3);
});

test('a call that waited for an equal once call is refused if the circuit has opened', async () => {
  const { refund, execute } = refundGate(
    { once: ({ orderId }) => orderId, execute: () => wait(100).then(declined) },
    { maxBurst: 1, maxConsecutiveFailures: 1 },
  );
  const pending = times(5, (index) => refund({ ...order, orderId: index === 0 ? 'A1' : 'A2' }));
  await vi.runAllTimersAsync();
  expect((await pending).slice(1).map(({ reason }) => reason)).toEqual(
    Array(4).fill('circuit-open'),
  );
  expect(execute).toHaveBeenCalledOnce();
});
