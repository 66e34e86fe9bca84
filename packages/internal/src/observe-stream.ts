import { emit } from './emit.js';
import { onAbort } from './signals.js';

/** Chunks, or the promise of them that an SDK's `create({ stream: true })` returns. */
export type ChunkSource<Chunk> = AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>;

export type Ending =
  | { readonly status: 'ok' | 'left' }
  | { readonly status: 'error' | 'aborted'; readonly error: unknown };

interface Observer<Chunk> {
  readonly signal?: AbortSignal | undefined;
  /** Wraps each step of the source, and what is made of it. */
  run?<Result>(step: () => Result): Result;
  onChunk?(chunk: Chunk): void;
  onEnd(ending: Ending): void;
}

/** Returns a function that passes on the first ending only. An abort of `signal` is one. */
export function firstEnding(
  signal: AbortSignal | undefined,
  onEnd: (ending: Ending) => void,
): (ending: Ending) => void {
  let hasEnded = false;
  let stopListening: (() => void) | undefined;
  function end(ending: Ending): void {
    if (hasEnded) return;
    hasEnded = true;
    stopListening?.();
    onEnd(ending);
  }
  if (signal)
    stopListening = onAbort(signal, () => end({ status: 'aborted', error: signal.reason }));
  return end;
}

/**
 * Passes a stream through unchanged. This is no generator, because a generator would miss a
 * `return` before the first chunk and hold one back while the source stalls.
 */
export function observeStream<Chunk>(
  open: () => ChunkSource<Chunk>,
  observer: Observer<Chunk>,
): AsyncIterableIterator<Chunk> {
  const end = firstEnding(observer.signal, observer.onEnd);
  const { run = (step) => step() } = observer;
  let source: AsyncIterator<Chunk> | undefined;
  const opened = run(async () => iteratorOf(await open()));
  opened.then(
    (iterator) => {
      source = iterator;
    },
    (error) => end({ status: 'error', error }),
  );

  function pass(step: IteratorResult<Chunk>): IteratorResult<Chunk> {
    if (step.done) end({ status: 'ok' });
    else emit(observer.onChunk, step.value);
    return step;
  }

  function fail(error: unknown): Promise<never> {
    end({ status: 'error', error });
    return Promise.reject(error);
  }

  /** One promise a chunk, since inside an `AsyncLocalStorage` they are most of what a chunk costs. */
  function read(iterator: AsyncIterator<Chunk>): Promise<IteratorResult<Chunk>> {
    try {
      return run(() => Promise.resolve(iterator.next()).then(pass, fail));
    } catch (error) {
      return fail(error);
    }
  }

  return {
    next: () => (source ? read(source) : opened.then(read)),
    async return(value) {
      end({ status: 'left' });
      const iterator = await opened.catch(() => undefined);
      await run(() => iterator?.return?.(value));
      return { done: true, value };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** Like `for await`, this also takes a synchronous iterable. */
function iteratorOf<Chunk>(source: AsyncIterable<Chunk> | Iterable<Chunk>): AsyncIterator<Chunk> {
  if (Symbol.asyncIterator in source) return source[Symbol.asyncIterator]();
  return (async function* () {
    yield* source;
  })();
}
