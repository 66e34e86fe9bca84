/** Settles as `work` does, or rejects with the signal's reason as soon as that is aborted. */
export function untilAborted<Value>(
  work: Value | PromiseLike<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  const settling = Promise.resolve(work);
  if (!signal) return settling;
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop, { once: true });
    settling.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
    if (signal.aborted) stop();
  });
}
