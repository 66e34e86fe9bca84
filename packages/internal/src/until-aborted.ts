import { onAbort } from './on-abort.js';

/** Settles as `work` does, or rejects as soon as `signal` aborts. Leaves no listener behind. */
export function untilAborted<Value>(
  work: Value | PromiseLike<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  const settling = Promise.resolve(work);
  if (!signal) return settling;
  let stopListening: () => void;
  return new Promise<Value>((resolve, reject) => {
    stopListening = onAbort(signal, () => reject(signal.reason));
    settling.then(resolve, reject);
  }).finally(() => stopListening());
}
