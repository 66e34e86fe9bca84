import { getEventListeners } from 'node:events';
import { type RetryPolicy, retryCall, retryStream, Throttle } from '@agentrig/retry';
import { describe, expect, it, vi } from 'vitest';
import {
  delay,
  hang,
  httpError,
  rateLimited,
  settle,
  useVirtualTime,
} from '../failures.test-support.js';

useVirtualTime();

/** When each of these calls got its turn, counted from now. Each takes 100 ms. */
async function turns(throttle: Throttle, policies: RetryPolicy[]): Promise<number[] | undefined> {
  const start = performance.now();
  const call = (): Promise<number> => delay(100).then(() => performance.now() - start - 100);
  const calls = policies.map((policy) => retryCall(call, { ...policy, throttle }));
  return (await settle(Promise.all(calls))).value;
}

async function fail(throttle: Throttle, error: Error): Promise<void> {
  await retryCall(() => Promise.reject(error), { throttle, maxAttempts: 1 }).catch(() => {});
}

describe('limits', () => {
  it('on concurrency', async () => {
    expect(await turns(new Throttle({ maxConcurrency: 2 }), Array(5).fill({}))).toEqual([
      0, 0, 100, 100, 200,
    ]);
  });

  it('on requests in any minute', async () => {
    expect(await turns(new Throttle({ requestsPerMinute: 2 }), Array(5).fill({}))).toEqual([
      0, 0, 60_000, 60_000, 120_000,
    ]);
  });

  it('on tokens, where a small call does not overtake a large one', async () => {
    const policies = [60, 60, 10, 90].map((estimatedTokens) => ({ estimatedTokens }));
    expect(await turns(new Throttle({ tokensPerMinute: 100 }), policies)).toEqual([
      0, 60_000, 60_000, 120_000,
    ]);
  });

  it('refuse a call that could never fit, and a nonsensical option', async () => {
    const policy = { throttle: new Throttle({ tokensPerMinute: 100 }), estimatedTokens: 101 };
    await expect(retryCall(hang, policy)).rejects.toThrow(/at most tokensPerMinute/);
    expect(() => new Throttle({ maxConcurrency: 0 })).toThrow(/^maxConcurrency must be/);
  });

  it('count a stream until its reader leaves', async () => {
    const throttle = new Throttle({ maxConcurrency: 1 });
    const stream = retryStream(
      async function* () {
        yield* ['a', 'b'];
      },
      { throttle },
    );
    await stream.next();
    setTimeout(() => stream.return(), 700);
    expect(await turns(throttle, [{}])).toEqual([700]);
  });
});

describe('the queue', () => {
  it('is bounded, and a caller can leave it by abort or deadline', async () => {
    const throttle = new Throttle({ requestsPerMinute: 1, maxQueueSize: 2 });
    await retryCall(() => 'first', { throttle });
    const controller = new AbortController();
    const aborted = retryCall(hang, { throttle, signal: controller.signal });
    const late = retryCall(hang, { throttle, deadlineMs: 500 });
    await expect(retryCall(hang, { throttle })).rejects.toMatchObject({ reason: 'queue_full' });
    controller.abort('stop');
    await expect(aborted).rejects.toBe('stop');
    expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
    expect(await settle(late)).toMatchObject({
      ms: 500,
      error: { reason: 'deadline', attempts: 0 },
    });
  });
});

describe("one caller's 429", () => {
  it('pauses the others, releases them one by one, and is then forgotten', async () => {
    const throttle = new Throttle();
    await fail(throttle, rateLimited(2));
    expect(await turns(throttle, [{}, {}, {}])).toEqual([2000, 2050, 2099]);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(await turns(throttle, [{}, {}, {}])).toEqual([0, 0, 0]);
  });

  it('fails at once those who cannot wait so long', async () => {
    const throttle = new Throttle();
    await fail(throttle, rateLimited(600));
    expect(await settle(retryCall(hang, { throttle }))).toMatchObject({
      ms: 0,
      error: { reason: 'retry_after', retryAfterMs: 600_000 },
    });
  });
});

it('holds retries to the reserve plus a share of the calls', async () => {
  const throttle = new Throttle({ maxConsecutiveFailures: Infinity, retryRatio: 0.125 });
  const call = vi.fn(() => Promise.reject(httpError(500)));
  const calls = Array.from({ length: 200 }, () => retryCall(call, { throttle, baseDelayMs: 0 }));
  await settle(Promise.allSettled(calls));
  expect(call).toHaveBeenCalledTimes(200 + 10 + 25);
  await expect(calls[199]).rejects.toMatchObject({ reason: 'retry_budget' });
});

describe('the breaker', () => {
  const options = { maxConsecutiveFailures: 1, cooldownMs: 5000 };

  it('refuses calls while open, lets one probe through, and closes on its success', async () => {
    const onEvent = vi.fn();
    const throttle = new Throttle({ ...options, onEvent });
    await fail(throttle, httpError(503));
    const refusal = { reason: 'circuit_open', retryAfterMs: 5000 };
    await expect(retryCall(hang, { throttle })).rejects.toMatchObject(refusal);
    await vi.advanceTimersByTimeAsync(5000);
    const probe = retryCall(() => delay(100), { throttle });
    await expect(retryCall(hang, { throttle })).rejects.toMatchObject({ reason: 'circuit_open' });
    await settle(probe);
    expect(await turns(throttle, [{}])).toEqual([0]);
    expect(onEvent.mock.calls.map(([{ type }]) => type)).toEqual([
      'retry.circuit_opened',
      'retry.circuit_closed',
    ]);
  });

  it("opens again on a failed probe, but not on a probe that is the caller's mistake", async () => {
    const throttle = new Throttle({ ...options, whenOpen: 'wait' });
    await fail(throttle, httpError(503));
    expect((await settle(fail(throttle, httpError(503)))).ms).toBe(5000);
    expect((await settle(fail(throttle, httpError(400)))).ms).toBe(5000);
    expect(await turns(throttle, [{}, {}, {}])).toEqual([0, 100, 150]);
  });

  it("is never tripped by callers' own mistakes, aborts or deadlines", async () => {
    const throttle = new Throttle(options);
    for (const error of [httpError(400), httpError(401), new TypeError('x is not a function')]) {
      await fail(throttle, error);
    }
    await settle(retryCall(hang, { throttle, deadlineMs: 1 }));
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException('Too slow', 'TimeoutError')), 1);
    await settle(retryCall(hang, { throttle, signal: controller.signal }));
    expect(await turns(throttle, [{}])).toEqual([0]);
  });

  it('counts only failures in a row', async () => {
    const throttle = new Throttle({ maxConsecutiveFailures: 2 });
    await fail(throttle, httpError(503));
    await turns(throttle, [{}]);
    await fail(throttle, httpError(503));
    expect(await turns(throttle, [{}])).toEqual([0]);
  });

  it('is not closed by the late success of an older request', async () => {
    const throttle = new Throttle(options);
    const older = retryCall(() => delay(100), { throttle });
    await fail(throttle, httpError(503));
    await settle(older);
    await expect(retryCall(hang, { throttle })).rejects.toMatchObject({ reason: 'circuit_open' });
  });
});
