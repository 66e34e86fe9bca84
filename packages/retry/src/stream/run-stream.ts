import { mustBe } from '@agentrig/internal/arguments';
import type { ChunkSource } from '@agentrig/internal/observe-stream';
import type { Plan } from '../attempt.js';
import { type WatchOptions, watchStream } from './stream-watch.js';

/**
 * Follows a plan until an attempt has something for the reader, then stays with that attempt. It is
 * one generator, since each further one would cost every chunk five promises.
 */
export async function* runStream<Chunk>(
  plan: Plan<ChunkSource<Chunk>>,
  options: WatchOptions<Chunk>,
): AsyncGenerator<Chunk, void, undefined> {
  for (;;) {
    const attempt = await plan.begin(true);
    const watch = watchStream(options);
    let opening: Promise<AsyncIterator<Chunk>> | undefined;
    let step: IteratorResult<Chunk> | undefined;
    let isCommitted = false;
    let failure: unknown;
    try {
      opening = Promise.resolve(plan.invoke(attempt.context)).then(iteratorOf);
      const iterator = await attempt.wait(opening, watch.stallAt());
      while (!step?.done) {
        const stallAt = watch.stallAt();
        attempt.checkAlive(stallAt);
        step = await attempt.wait(iterator.next(), stallAt);
        for (const chunk of watch.release(step)) {
          // The breaker's probe has its answer now, however long the stream goes on.
          if (!isCommitted) attempt.reportSuccess();
          isCommitted = true;
          yield chunk;
        }
      }
      return;
    } catch (error) {
      attempt.reportFailure(error);
      if (isCommitted) throw error;
      failure = error;
    } finally {
      if (!step?.done) {
        attempt.abort();
        // Not awaited: a stalled stream may never answer.
        opening?.then((iterator) => iterator.return?.()).catch(() => {});
      }
      attempt.end();
    }
    await plan.recover(failure, attempt.isPastDeadline);
  }
}

function iteratorOf<Chunk>(stream: AsyncIterable<Chunk>): AsyncIterator<Chunk> {
  if (stream?.[Symbol.asyncIterator]) return stream[Symbol.asyncIterator]();
  throw mustBe("the callback's result", 'an async iterable', stream);
}
