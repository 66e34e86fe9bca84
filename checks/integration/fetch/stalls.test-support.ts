import { setImmediate } from 'node:timers/promises';
import { vi } from 'vitest';

export const STALL_MS = 10_000;
const MS_PER_TURN = 20;

/** Time passes by turns of the event loop, so a stall is quick and a slow machine is no stall. */
export async function skippingStalls<Result>(work: () => Promise<Result>): Promise<Result> {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  try {
    const working = work();
    const settled = Promise.allSettled([working]);
    while (!(await Promise.race([settled, setImmediate()]))) vi.advanceTimersByTime(MS_PER_TURN);
    return await working;
  } finally {
    vi.useRealTimers();
  }
}
