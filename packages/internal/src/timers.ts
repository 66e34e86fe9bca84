import { untilAborted } from './signals.js';

/** A longer `setTimeout` overflows and fires at once. */
export const MAX_TIMER_MS = 2_147_483_647;

export type Timer = ReturnType<typeof setTimeout>;

export function startTimer(callback: () => void, delayMs: number): Timer {
  return setTimeout(callback, Math.min(Math.ceil(delayMs), MAX_TIMER_MS));
}

/** Rejects with the signal's reason as soon as it aborts. */
export function sleep(delayMs: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: Timer;
  const elapsed = new Promise<void>((resolve) => {
    timer = startTimer(resolve, delayMs);
  });
  return untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
