import {
  FallbackExhaustedError,
  retryCall,
  streamWithFallback,
  withFallback,
} from '@agentrig/retry';
import { describe, expect, it, vi } from 'vitest';
import {
  drain,
  hang,
  httpError,
  settle,
  useVirtualTime,
  wrappedBudgetError,
} from './failures.test-support.js';

useVirtualTime();

const failing = (error: unknown) => (): Promise<never> => Promise.reject(error);
const backup = (): string => 'backup';
const overflow = httpError(400, 'prompt is too long');

it.each([529, 402, 504, 429, 500])('moves on after a %d', async (status) => {
  const onEvent = vi.fn();
  expect(await withFallback([failing(httpError(status)), backup], { onEvent })).toBe('backup');
  expect(onEvent.mock.calls).toMatchObject([[{ type: 'retry.fallback', from: 0, to: 1 }]]);
});

it('moves on after exhausted retries of any kind', async () => {
  const primary = (): Promise<never> => retryCall(failing(new Error('Odd')));
  expect((await settle(withFallback([primary, backup]))).value).toBe('backup');
});

it.each([httpError(400), httpError(401), overflow, new Error('A bug')])(
  'rethrows %s',
  async (error) => {
    await expect(withFallback([failing(error), backup])).rejects.toBe(error);
  },
);

it.each([
  wrappedBudgetError(),
  new DOMException('Stopped', 'AbortError'),
  Object.assign(new Error('Interrupt'), { is_bubble_up: true }),
])('stops at %s, also from a backup', async (error) => {
  await expect(withFallback([failing(httpError(529)), failing(error), backup])).rejects.toBe(error);
});

it("stops when the caller's signal aborts, even with a timeout as its reason", async () => {
  const controller = new AbortController();
  const call = withFallback([hang, backup], { signal: controller.signal });
  controller.abort(new DOMException('Too slow', 'TimeoutError'));
  await expect(call).rejects.toBe(controller.signal.reason);
});

it('lists every attempt in the final error', async () => {
  const primary = (): Promise<never> =>
    retryCall(failing(httpError(529, 'Busy')), { maxAttempts: 2 });
  const { error } = await settle(withFallback([primary, failing(httpError(401, 'Bad key'))]));
  expect(FallbackExhaustedError.find(error)?.message.split('\n').slice(1)).toEqual([
    '  [0] overloaded: Busy',
    '  [0] overloaded: Busy',
    '  [1] auth: Bad key',
  ]);
});

it('shrinks once on overflow, and then moves on if asked', async () => {
  const primary = vi.fn(failing(overflow));
  const options = { onContextOverflow: vi.fn(), fallbackOnOverflow: true };
  expect(await withFallback([primary, backup], options)).toBe('backup');
  expect(primary).toHaveBeenCalledTimes(2);
  expect(options.onContextOverflow).toHaveBeenCalledOnce();
});

it('refuses an empty list', async () => {
  await expect(withFallback([])).rejects.toThrow(/^candidates must be/);
});

describe('streamWithFallback', () => {
  const error = httpError(529);
  const breaksAfter = (chunk: unknown) =>
    async function* (): AsyncGenerator<unknown> {
      yield chunk;
      throw error;
    };
  async function* whole(): AsyncGenerator<unknown> {
    yield 'backup';
  }

  it('moves on before content, dropping the preamble', async () => {
    const stream = streamWithFallback([breaksAfter({ type: 'message_start' }), whole]);
    expect(await drain(stream)).toEqual({ chunks: ['backup'] });
  });

  it('throws after content', async () => {
    const stream = streamWithFallback([breaksAfter('Hi'), whole]);
    expect(await drain(stream)).toEqual({ chunks: ['Hi'], error });
  });
});
