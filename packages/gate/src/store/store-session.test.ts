import { AgenticGate, memoryGateStore } from '@agentrig/gate';
import { redisGateStore } from '@agentrig/gate/redis';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { declined, never, order, refundGate, times, wait } from '../gate.test-support.js';
import { wrapVerbs } from './wrap-verbs.test-support.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const once = ({ orderId }) => orderId;
const typesOf = (events) => events.map(({ type }) => type);
const throwing = () => {
  throw new Error('declined');
};

/** A memory store in which `fault` takes the place of the verbs that match. */
const faulty = (verbs, fault) =>
  wrapVerbs(memoryGateStore(), (verb, carryOut) =>
    verbs.test(verb) ? fault(carryOut) : carryOut(),
  );

/** Moves the fake clock on by `ms`, and gives the value or the error, or `'pending'`. */
async function after(ms, promise) {
  let seen = 'pending';
  const note = (value) => {
    seen = value;
  };
  promise.then(note, note);
  await vi.advanceTimersByTimeAsync(ms);
  return seen;
}

describe.each([
  ['hangs', never, 2_000, 'The store did not answer within 2000 ms'],
  ['rejects', declined, 0, 'declined'],
  ['throws', throwing, 0, 'declined'],
])('when a store %s', (_how, fault, ms, message) => {
  test('a tool without once runs, and pays for one failure', async () => {
    const { refund, events } = refundGate({}, { store: faulty(/./, fault), maxRepeats: 3 });
    expect(await after(ms, refund())).toEqual({ success: true, data: 'refunded' });
    expect(events).toMatchObject([
      { type: 'gate.store_failed', error: message },
      { type: 'gate.succeeded' },
    ]);
  });

  test.each([
    ['admit', {}, undefined],
    ['recordSuccess', {}, undefined],
    ['recordFailure', { execute: declined }, 'execution'],
    ['begin', {}, undefined],
    ['end', {}, undefined],
    ['complete', { once }, undefined],
    ['abandon', { once, execute: declined }, 'outcome-unknown'],
    ['release', { once, execute: declined, isHarmless: () => true }, 'execution'],
  ])('in %s, the caller still learns what the tool did', async (verb, tool, reason) => {
    const store = faulty(new RegExp(`\\.${verb}$`), fault);
    const { refund, execute, events } = refundGate(tool, { store, maxRepeats: 3 });
    const result = await after(ms, refund());
    expect([result.success, result.reason]).toEqual([!reason, reason]);
    expect(execute).toHaveBeenCalledOnce();
    expect(events[0]).toMatchObject({ type: 'gate.store_failed', error: message });
  });

  test('in releaseProbe, the caller still gets its refusal', async () => {
    const store = faulty(/releaseProbe/, fault);
    const options = { store, maxConsecutiveFailures: 1, cooldownMs: 0 };
    const { refund, events } = refundGate({ approve: () => false }, options);
    await refund({});
    expect((await after(ms, refund())).reason).toBe('denied');
    expect(events.at(-2)).toMatchObject({ type: 'gate.store_failed', error: message });
  });

  test.each([
    [/claim/, { once }],
    [/inspect/, { once, approve: () => true }],
  ])('in %s, equal once calls are refused together', async (verb, tool) => {
    const { refund, execute } = refundGate(tool, { store: faulty(verb, fault) });
    const refusal = { reason: 'store-unavailable', error: expect.stringContaining(message) };
    const results = await after(
      ms,
      times(3, () => refund()),
    );
    expect(results).toMatchObject([refusal, refusal, refusal]);
    expect(execute).not.toHaveBeenCalled();
  });

  test('a failed renewal is reported, and the next is sent on time', async () => {
    const store = faulty(/renew/, fault);
    const tool = { once, execute: () => wait(3_500) };
    const { refund, events } = refundGate(tool, { store, onceLeaseMs: 3_000 });
    expect((await after(3_500 + ms, refund())).success).toBe(true);
    expect(typesOf(events).filter((type) => type === 'gate.store_failed')).toHaveLength(3);
  });

  test('a result that was not stored is sent again', async () => {
    const flaky = vi.fn((carryOut) => carryOut()).mockImplementationOnce(fault);
    const { refund } = refundGate({ once }, { store: faulty(/complete/, flaky) });
    await after(ms + 500, refund());
    expect(await after(0, refund())).toMatchObject({ repeated: true });
  });

  test.each([
    [/reset/, (gate) => gate.resetCircuit('refund')],
    [/listUnknown/, (gate) => gate.listUnresolved()],
    [/inspect/, (gate) => gate.resolveOnce('refund', 'A1', { happened: false })],
    [/release/, (gate) => gate.resolveOnce('refund', 'A1', { happened: false })],
    [/complete/, (gate) => gate.resolveOnce('refund', 'A1', { happened: true })],
  ])("in %s, an operator's request rejects", async (verb, request) => {
    const store = faulty(verb, fault);
    const { gate, refund } = refundGate({ once, execute: declined }, { store });
    await refund();
    expect(await after(ms, request(gate))).toEqual(new Error(message));
  });

  test('forgetScope reports it', async () => {
    const { gate, events } = refundGate(
      {},
      { store: { ...memoryGateStore(), forgetScope: fault } },
    );
    gate.forgetScope('a');
    await vi.advanceTimersByTimeAsync(ms);
    expect(events).toEqual([
      { type: 'gate.store_failed', error: message, toolName: '', scope: 'a' },
    ]);
  });

  test('the part of it that answers at once still guards', async () => {
    const store = faulty(/repeats/, fault);
    const { reasons } = refundGate({}, { store, maxRepeats: 9, maxConsecutiveFailures: 1 });
    expect(await after(2 * ms, reasons(2, {}))).toEqual(['validation', 'circuit-open']);
  });
});

describe('a request that lands after its undo', () => {
  const landLate = (carryOut) => wait(3_000).then(carryOut);
  const firstTime = (fault) => vi.fn((carryOut) => carryOut()).mockImplementationOnce(fault);

  test.each([
    ['an answer', landLate],
    ['an error', (carryOut) => landLate(carryOut).then(declined)],
  ])('does not lock a key, if the claim ends in %s', async (_what, late) => {
    const { refund, execute } = refundGate({ once }, { store: faulty(/claim/, firstTime(late)) });
    expect((await after(3_000, refund())).reason).toBe('store-unavailable');
    expect(await after(0, refund())).toEqual({ success: true, data: 'refunded' });
    expect(execute).toHaveBeenCalledOnce();
  });

  test('does not leave a call counted as running', async () => {
    const { refund, execute } = refundGate(
      {},
      { store: faulty(/begin/, firstTime(landLate)), maxRepeats: 2 },
    );
    execute.mockImplementation(() => execute.mock.calls.length);
    await after(3_000, refund());
    expect([(await refund()).data, (await refund()).data]).toEqual([2, 3]);
  });
});

test('a store has its whole limit, and can set a longer one', async () => {
  const slow = faulty(/claim/, (carryOut) => wait(5_000).then(carryOut));
  const pending = refundGate({ once }, { store: faulty(/claim/, never) }).refund();
  expect(await after(1_999, pending)).toBe('pending');
  for (const timeoutMs of [5_001, Number.POSITIVE_INFINITY]) {
    const { refund } = refundGate({ once }, { store: { ...slow, timeoutMs } });
    const args = { ...order, orderId: `A${timeoutMs}` };
    expect(await after(5_000, refund(args))).toEqual({ success: true, data: 'refunded' });
  }
  expect(() => new AgenticGate({ store: { ...slow, timeoutMs: -1 } })).toThrow(
    'store.timeoutMs must be',
  );
});

test("Redis's own timeoutMs applies to each command of a verb", async () => {
  const lapsed = [['["refund",null,"A1"]']];
  const reply = (script) =>
    script.includes('ZRANGEBYSCORE') ? (lapsed.pop() ?? []) : ['unknown', '{}', 'token', '0'];
  const client = { evalsha: true, eval: (script) => wait(9_000).then(() => reply(script)) };
  const gate = new AgenticGate({ store: redisGateStore(client, { timeoutMs: 10_000 }) });
  expect(await after(18_000, gate.listUnresolved())).toMatchObject([{ key: 'A1' }]);
});

describe('in a store that is partly Redis', () => {
  const redisTaking = (ms) => {
    const client = { evalsha: true, eval: () => wait(ms).then(() => ['done', '{}', '"stored"']) };
    return redisGateStore(client, { timeoutMs: 10_000 });
  };

  test.each([
    ['part', (redis) => ({ ...redis, once: faulty(/claim/, never).once })],
    ['verb', (redis) => ({ ...redis, once: { ...redis.once, claim: never } })],
  ])('a custom %s that hangs has the default limit', async (_what, mix) => {
    const options = { store: mix(redisTaking(0)), maxConsecutiveFailures: 0 };
    const { refund, execute } = refundGate({ once }, options);
    expect(await after(2_000, refund())).toMatchObject({ reason: 'store-unavailable' });
    expect(execute).not.toHaveBeenCalled();
  });

  test("Redis's part keeps its own limit", async () => {
    const gate = new AgenticGate({
      store: { ...memoryGateStore(), once: redisTaking(9_000).once },
    });
    const call = gate.guard(
      { name: 'refund', once: () => 'A1', execute: never },
      { arguments: {} },
    );
    expect(await after(9_000, call)).toEqual({ success: true, data: 'stored', repeated: true });
  });
});

test('the memory store starts no timer', async () => {
  const setTimer = vi.spyOn(globalThis, 'setTimeout');
  const { gate, reasons } = refundGate({}, { maxRepeats: 3 });
  expect([await reasons(1), await reasons(1, {})]).toEqual([['ok'], ['validation']]);
  await Promise.all([gate.resetCircuit('refund'), gate.listUnresolved(), gate.forgetScope('a')]);
  expect(setTimer).not.toHaveBeenCalled();
  setTimer.mockRestore();
});

test("a store's verbs are called as methods, and a circuit's id is plain data", async () => {
  const store = memoryGateStore();
  const admit = vi.spyOn(store.circuits, 'admit');
  await refundGate({}, { store }).refund(order, { scope: 'a', context: { secret: 1 } });
  expect(admit.mock.contexts[0]).toBe(store.circuits);
  expect(admit.mock.calls[0][0]).toEqual({ toolName: 'refund', scope: 'a' });
});
