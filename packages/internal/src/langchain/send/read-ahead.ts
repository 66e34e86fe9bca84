import { ChunkQueue } from '../../chunk-queue.js';
import { anySignal } from '../../signals.js';

/**
 * Reads a stream as fast as it comes, so that holds settle, spans end and stalls are noticed even
 * if the reader is slow or walks away. A reader that leaves aborts the signal given to `open`.
 */
export function readAhead<Chunk>(
  open: (signal: AbortSignal | undefined) => AsyncIterable<Chunk>,
  signal: AbortSignal | undefined,
): AsyncIterable<Chunk> {
  const leaving = new AbortController();
  const joined = anySignal(signal, leaving.signal);
  const queue = new ChunkQueue<Chunk>();
  let hasEnded = false;

  async function fill(): Promise<void> {
    try {
      for await (const chunk of open(joined.signal)) {
        if (leaving.signal.aborted) break;
        queue.write(chunk);
      }
    } finally {
      joined.release();
      hasEnded = true;
    }
  }

  queue.endWith(fill());
  return {
    [Symbol.asyncIterator]: () => ({
      next: () => Promise.resolve(queue.read()),
      async return() {
        if (!hasEnded) leaving.abort();
        return { done: true, value: undefined };
      },
    }),
  };
}
