import { onAbort } from './on-abort.js';

type Signal = AbortSignal | undefined;

interface JoinedSignal {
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
