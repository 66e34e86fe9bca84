import { getEventListeners } from 'node:events';
import {
  AttemptTimeoutError,
  type RetryContext,
  type RetryEvent,
  RetryExhaustedError,
  type RetryPolicy,
  retryCall,
  Throttle,
} from '@agentrig/retry';
import { describe, expect, it, vi } from 'vitest';
import {
  hang,
  httpError,
  rateLimited,
  settle,
  useVirtualTime,
  wrappedBudgetError,
} from './failures.test-support.js';

useVirtualTime();

const down = (): Promise<never> => Promise.reject(httpError(503));
const failsOnce =
  (error: Error) =>
  ({ attempt }: RetryContext): Promise<string> =>
    attempt === 1 ? Promise.reject(error) : Promise.resolve('ok');

async function delaysOf(policy: RetryPolicy): Promise<number[]> {
  const events: RetryEvent[] = [];
  await settle(retryCall(down, { ...policy, onEvent: (event) => events.push(event) }));
  return events.flatMap((event) => (event.type === 'retry.scheduled' ? event.delayMs : []));
}

describe('decisions', () => {
  it('makes maxAttempts attempts in all, then gives up with every error', async () => {
    const call = vi.fn(down);
    const { error } = await settle(retryCall(call, { maxAttempts: 4 }));
    expect(call).toHaveBeenCalledTimes(4);
    expect(RetryExhaustedError.find(new Error('Wrapped', { cause: error }))).toMatchObject({
      reason: 'max_attempts',
      attempts: 4,
      errors: { length: 4 },
      cause: { status: 503 },
    });
  });

  it.each([
    httpError(401),
    wrappedBudgetError(),
    new DOMException('Stopped', 'AbortError'),
    Object.assign(new Error('Interrupt: timed out'), { is_bubble_up: true }),
    Object.freeze(httpError(400)),
  ])('rethrows %s as it is', async (error) => {
    await expect(retryCall(failsOnce(error))).rejects.toBe(error);
  });

  it('retries a callback that throws before it returns a promise', async () => {
    const call = ({ attempt }: RetryContext): unknown => JSON.parse(attempt === 1 ? '{' : '"ok"');
    expect((await settle(retryCall(call))).value).toBe('ok');
  });

  it('does not multiply when nested', async () => {
    const call = vi.fn(down);
    await settle(retryCall(() => retryCall(call)));
    expect(call).toHaveBeenCalledTimes(3);
  });

  it('survives a listener that throws', async () => {
    const onEvent = (): never => JSON.parse('{') as never;
    expect((await settle(retryCall(failsOnce(httpError(500)), { onEvent }))).value).toBe('ok');
  });

  it('offers to shrink the prompt once, beyond maxAttempts', async () => {
    const overflow = httpError(400, 'prompt is too long');
    const onContextOverflow = vi.fn();
    expect(await retryCall(failsOnce(overflow), { onContextOverflow, maxAttempts: 1 })).toBe('ok');
    const call = vi.fn(() => Promise.reject(overflow));
    await expect(retryCall(call, { onContextOverflow })).rejects.toBe(overflow);
    expect(call).toHaveBeenCalledTimes(2);
    const declined = retryCall(failsOnce(overflow), { onContextOverflow: () => false });
    await expect(declined).rejects.toBe(overflow);
  });
});

describe('waits', () => {
  const policy = { maxAttempts: 5, baseDelayMs: 100, maxDelayMs: 500 };

  it('double up to maxDelayMs', async () => {
    expect(await delaysOf({ ...policy, jitter: false })).toEqual([100, 200, 400, 500]);
  });

  it('are a random share of the ceiling', async () => {
    vi.spyOn(Math, 'random').mockReturnValue(0.25);
    expect(await delaysOf(policy)).toEqual([25, 50, 100, 125]);
  });

  it("are at least the server's hint", async () => {
    vi.spyOn(Math, 'random').mockReturnValue(0.5);
    expect(await settle(retryCall(failsOnce(rateLimited(20)), policy))).toEqual({
      value: 'ok',
      ms: 20_050,
    });
  });

  it.each([
    [61, {}],
    [10, { deadlineMs: 5000 }],
    [10, { maxRetryAfterMs: 5000, deadlineMs: 50_000 }],
  ])('fail at once on a hint of %d s under %j', async (seconds, limits) => {
    expect(await settle(retryCall(failsOnce(rateLimited(seconds)), limits))).toMatchObject({
      ms: 0,
      error: {
        reason: 'retry_after',
        retryAfterMs: seconds * 1000,
        message: expect.stringContaining(`Try again in ${seconds} s`),
      },
    });
  });

  it('pass the default cap if the deadline allows, and drop jitter that would not fit', async () => {
    vi.spyOn(Math, 'random').mockReturnValue(0.9);
    const outcome = await settle(retryCall(failsOnce(rateLimited(90)), { deadlineMs: 90_100 }));
    expect(outcome).toEqual({ value: 'ok', ms: 90_000 });
  });
});

describe('time limits and aborts', () => {
  it('times out an attempt that ignores its signal, and aborts only that one', async () => {
    const signals: AbortSignal[] = [];
    const call = ({ attempt, signal }: RetryContext): unknown => {
      signals.push(signal);
      return attempt === 1 ? hang() : 'ok';
    };
    const outcome = await settle(retryCall(call, { attemptTimeoutMs: 1000, baseDelayMs: 0 }));
    expect(outcome).toEqual({ value: 'ok', ms: 1000 });
    expect(signals.map(({ reason }) => reason)).toEqual([
      expect.any(AttemptTimeoutError),
      undefined,
    ]);
  });

  it('ends at the deadline', async () => {
    const policy = { deadlineMs: 2500, attemptTimeoutMs: 2000, baseDelayMs: 0 };
    expect(await settle(retryCall(hang, policy))).toMatchObject({
      ms: 2500,
      error: { reason: 'deadline', attempts: 2, cause: { limit: 'deadlineMs' } },
    });
  });

  it('does not start a wait that passes the deadline', async () => {
    const outcome = await settle(retryCall(down, { deadlineMs: 400, jitter: false }));
    expect(outcome).toMatchObject({ ms: 0, error: { reason: 'deadline' } });
  });

  it.each([
    ['an attempt', hang],
    ['a wait', () => Promise.reject(rateLimited(30))],
  ])('aborts %s with the reason, leaving no listener', async (_, call) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort('stop'), 10);
    const { signal } = controller;
    expect(await settle(retryCall(call, { signal }))).toEqual({ error: 'stop', ms: 10 });
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('does not call at all when already aborted', async () => {
    const call = vi.fn();
    await expect(retryCall(call, { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
    expect(call).not.toHaveBeenCalled();
  });

  it("cuts every link between the caller's signal and a finished attempt's", async () => {
    const controller = new AbortController();
    const policy = { signal: controller.signal, attemptTimeoutMs: 10, deadlineMs: 20 };
    const signal = await retryCall((context) => context.signal, policy);
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
    await vi.advanceTimersByTimeAsync(100);
    controller.abort();
    expect(signal.aborted).toBe(false);
  });

  it("hands over the caller's own signal when there is no time limit", async () => {
    const { signal } = new AbortController();
    expect(await retryCall((context) => context.signal, { signal })).toBe(signal);
  });

  it('shares one listener among all calls on a signal, since Node warns of eleven', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const throttle = new Throttle({ maxConcurrency: 5 });
    const policies = [{ signal }, { signal, deadlineMs: 1000 }, { signal, throttle }];
    const calls = policies.flatMap((policy) =>
      Array.from({ length: 12 }, () => retryCall(hang, policy).catch((reason) => reason)),
    );
    await vi.advanceTimersByTimeAsync(0);
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    controller.abort('stop');
    expect(await Promise.all(calls)).toEqual(Array(36).fill('stop'));
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  it('does not pile up the listeners that clients leave behind', async () => {
    const call = ({ signal }: RetryContext): AbortSignal => {
      signal.addEventListener('abort', () => {});
      return signal;
    };
    await retryCall(call);
    expect(getEventListeners(await retryCall(call), 'abort').length).toBeLessThan(2);
  });
});

it.each([
  ['maxAttempts', 0],
  ['maxAttempts', 1.5],
  ['baseDelayMs', -1],
  ['maxDelayMs', NaN],
  ['deadlineMs', 0],
  ['attemptTimeoutMs', '5000'],
  ['jitter', 0.5],
  ['signal', new AbortController()],
  ['throttle', { maxConcurrency: 1 }],
  ['rules', [/cold/]],
  ['maxRetries', 0],
  ['constructor', 1],
])('refuses %s: %s by name', async (name, value) => {
  await expect(retryCall(hang, { [name]: value })).rejects.toMatchObject({
    code: 'AGENTRIG_INVALID_ARGUMENT',
    message: expect.stringMatching(`^${name} `),
  });
});

it('leaves the waiting to `sleep` when there is one', async () => {
  const sleep = vi.fn();
  const call = vi.fn().mockRejectedValueOnce(httpError(503)).mockResolvedValue('ok');
  expect(await retryCall(call, { baseDelayMs: 20_000, jitter: false, sleep })).toBe('ok');
  expect(sleep.mock.calls).toEqual([[20_000, expect.any(AbortSignal)]]);
});
