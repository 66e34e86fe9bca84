import { emit } from './emit.js';
import { onAbort } from './on-abort.js';

/** Chunks, or the promise of them that an SDK's `create({ stream: true })` returns. */
export type ChunkSource<Chunk> = AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>;

export type Ending =
  | { readonly status: 'ok' | 'left' }
  | { readonly status: 'error' | 'aborted'; readonly error: unknown };

interface Observer<Chunk> {
  readonly signal: AbortSignal | undefined;
  /** Wraps each step of the source. */
  run<Result>(step: () => Result): Result;
  onChunk(chunk: Chunk): void;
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
  const abort = (): void => end({ status: 'aborted', error: signal?.reason });
  if (signal?.aborted) abort();
  else if (signal) stopListening = onAbort(signal, abort);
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
  const opened = observer.run(async () => iteratorOf(await open()));
  opened.catch((error) => end({ status: 'error', error }));
  return {
    async next() {
      try {
        const iterator = await opened;
        const step = await observer.run(() => iterator.next());
        if (step.done) end({ status: 'ok' });
        else emit(observer.onChunk, step.value);
        return step;
      } catch (error) {
        end({ status: 'error', error });
        throw error;
      }
    },
    async return(value) {
      end({ status: 'left' });
      const iterator = await opened.catch(() => undefined);
      await observer.run(() => iterator?.return?.(value));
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
