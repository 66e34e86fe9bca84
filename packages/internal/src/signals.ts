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

type Signal = AbortSignal | undefined;

export interface JoinedSignal {
  readonly signal: Signal;
  /** Stops following, so that a long-lived signal holds nothing of work that has ended. */
  release(): void;
}

/** A signal that follows them all until it is released. With only one to follow, it is that one. */
export function anySignal(...signals: readonly Signal[]): JoinedSignal {
  const sources = [...new Set(signals)].filter((source) => !!source);
  const aborted = sources.find((source) => source.aborted);
  if (aborted || sources.length < 2) return { signal: aborted ?? sources[0], release() {} };
  const controller = new AbortController();
  const stops = sources.map((source) =>
    onAbort(source, () => {
      release();
      controller.abort(source.reason);
    }),
  );
  function release(): void {
    for (const stop of stops) stop();
  }
  return { signal: controller.signal, release };
}

/** Runs `work` with a signal that follows both until the work has settled. */
export async function withAnySignal<Result>(
  first: Signal,
  second: Signal,
  work: (signal: Signal) => Result | PromiseLike<Result>,
): Promise<Result> {
  const { signal, release } = anySignal(first, second);
  try {
    return await work(signal);
  } finally {
    release();
  }
}

/** Opens a stream with a signal that follows both until the stream has ended. */
export function streamWithAnySignal<Chunk>(
  first: Signal,
  second: Signal,
  open: (signal: Signal) => AsyncIterable<Chunk>,
): AsyncIterable<Chunk> {
  if (!first || !second) return open(first ?? second);
  return (async function* () {
    const { signal, release } = anySignal(first, second);
    try {
      yield* open(signal);
    } finally {
      release();
    }
  })();
}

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
