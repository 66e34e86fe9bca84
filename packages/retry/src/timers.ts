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

/** Settles as `work` does, or rejects as soon as `signal` aborts. Leaves no listener behind. */
export function unlessAborted<Value>(
  work: Value | PromiseLike<Value>,
  signal: AbortSignal,
): Promise<Value> {
  let onAbort: () => void;
  return new Promise<Value>((resolve, reject) => {
    onAbort = () => reject(signal.reason);
    if (signal.aborted) onAbort();
    signal.addEventListener('abort', onAbort);
    Promise.resolve(work).then(resolve, reject);
  }).finally(() => signal.removeEventListener('abort', onAbort));
}

export function sleep(ms: number, signal: AbortSignal): Promise<void> {
  let timer: Timer;
  const elapsed = new Promise<void>((resolve) => {
    timer = startTimer(resolve, ms);
  });
  return unlessAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
