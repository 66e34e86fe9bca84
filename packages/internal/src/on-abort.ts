interface Listening {
  readonly callbacks: Set<() => void>;
  readonly listener: () => void;
}

/** Node warns of a leak at a signal's eleventh listener, so all calls on a signal share one. */
const listenings = /* @__PURE__ */ new WeakMap<AbortSignal, Listening>();

/**
 * Runs `callback` when `signal` aborts, at once if it has. Returns the function that cancels this.
 * `AbortSignal.any` cannot be cancelled, and on Node 20 it keeps some of what it joins for good.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  if (signal.aborted) {
    callback();
    return () => {};
  }
  const { callbacks, listener } = listenings.get(signal) ?? createListening(signal);
  if (callbacks.size === 0) signal.addEventListener('abort', listener, { once: true });
  callbacks.add(callback);
  return () => {
    callbacks.delete(callback);
    if (callbacks.size === 0) signal.removeEventListener('abort', listener);
  };
}

function createListening(signal: AbortSignal): Listening {
  const callbacks = new Set<() => void>();
  const listener = (): void => {
    for (const callback of callbacks) callback();
    callbacks.clear();
  };
  listenings.set(signal, { callbacks, listener });
  return { callbacks, listener };
}
