import { untilAborted } from '@agentrig/internal/until-aborted';

/** A longer `setTimeout` overflows and fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export type Timer = ReturnType<typeof setTimeout>;

export function startTimer(callback: () => void, ms: number): Timer {
  return setTimeout(callback, Math.min(Math.ceil(ms), MAX_TIMER_MS));
}

/** Monotonic, so that a change of the system's clock moves no deadline. */
export function now(): number {
  return performance.now();
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  let timer: Timer;
  const elapsed = new Promise<void>((resolve) => {
    timer = startTimer(resolve, ms);
  });
  return untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
