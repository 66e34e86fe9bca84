import { afterEach, beforeEach, expect, vi } from 'vitest';

export function httpError(status: number, message = 'Failed', headers = {}): Error {
  return Object.assign(new Error(message), { status, headers });
}

export function rateLimited(seconds: number): Error {
  return httpError(429, 'Slow down', { 'retry-after': String(seconds) });
}

/** A spent budget, as an SDK reports it when its `fetch` throws one. */
export function wrappedBudgetError(): Error {
  const spent = Object.assign(new Error('No money is left.'), {
    code: 'AGENTRIG_BUDGET_EXCEEDED',
    retryable: false,
  });
  return new Error('Connection error.', { cause: new TypeError('fetch failed', { cause: spent }) });
}

export function hang(): Promise<never> {
  return new Promise(() => {});
}

export function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Also fails any test that leaves a timer behind. */
export function useVirtualTime(): void {
  beforeEach(() => {
    vi.useFakeTimers();
  });
  afterEach(() => {
    const timers = vi.getTimerCount();
    vi.useRealTimers();
    vi.restoreAllMocks();
    expect(timers).toBe(0);
  });
}

/** Advances time only until `work` settles. Gives its value or its error, and the time it took. */
export async function settle<Value>(
  work: Promise<Value>,
): Promise<{ value?: Value; error?: unknown; ms: number }> {
  const start = performance.now();
  let outcome: { value?: Value; error?: unknown } | undefined;
  work.then(
    (value) => (outcome = { value }),
    (error: unknown) => (outcome = { error }),
  );
  await vi.advanceTimersByTimeAsync(0);
  while (!outcome) {
    expect(vi.getTimerCount(), 'timers that could end the wait').toBeGreaterThan(0);
    vi.advanceTimersToNextTimer();
    await vi.advanceTimersByTimeAsync(0);
  }
  return { ...outcome, ms: performance.now() - start };
}

/** The chunks that a reader got, and the error that ended the stream, if any. */
export async function drain<Chunk>(
  stream: AsyncIterable<Chunk>,
): Promise<{ chunks: Chunk[]; error?: unknown }> {
  const chunks: Chunk[] = [];
  try {
    for await (const chunk of stream) chunks.push(chunk);
    return { chunks };
  } catch (error) {
    return { chunks, error };
  }
}
