import { onAbort } from './on-abort.js';

/** Settles as `work` does, or rejects as soon as `signal` aborts. Leaves no listener behind. */
export function untilAborted<Value>(
  work: Value | PromiseLike<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  const settling = Promise.resolve(work);
  if (!signal) return settling;
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal.reason));
    settling.then(stopListening, stopListening);
    settling.then(resolve, reject);
  });
}
