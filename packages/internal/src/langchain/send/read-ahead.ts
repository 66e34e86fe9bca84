import { anySignal } from '../../any-signal.js';

/**
 * Reads a stream as fast as it comes, so that holds settle, spans end and stalls are noticed even
 * if the reader is slow or walks away. A reader that leaves aborts the signal given to `open`.
 */
export async function* readAhead<Chunk>(
  open: (signal: AbortSignal | undefined) => AsyncIterable<Chunk>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Chunk> {
  const leaving = new AbortController();
  const joined = anySignal(signal, leaving.signal);
  const queue: Chunk[] = [];
  let hasEnded = false;
  let wake = (): void => {};
  const reading = (async () => {
    try {
      for await (const chunk of open(joined.signal)) {
        if (leaving.signal.aborted) break;
        queue.push(chunk);
        wake();
      }
    } finally {
      joined.release();
      hasEnded = true;
      wake();
    }
  })();
  // The reader gets the failure after the chunks that came before it, if it stays that long.
  reading.catch(() => {});
  try {
    while (queue.length > 0 || !hasEnded) {
      if (queue.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      // `yield*` would make several more promises for each chunk.
      for (const chunk of queue.splice(0)) yield chunk;
    }
    await reading;
  } finally {
    if (!hasEnded) leaving.abort();
  }
}
