import { onAbort } from '../signals.js';
import { readerOf } from './part-stream.js';
import type { Part } from './types.js';

/** Iterates a model's stream. An abort cancels it, since a model may ignore its signal. */
export function readParts(
  stream: ReadableStream<Part>,
  signal: AbortSignal | undefined,
  isWanted: (part: Part) => boolean = () => true,
): AsyncIterableIterator<Part> {
  const reader = readerOf(stream);
  const cancel = (): void => void reader.cancel(signal?.reason).catch(() => {});
  const forget = signal && onAbort(signal, cancel);
  return {
    async next() {
      try {
        for (;;) {
          const step = await reader.read();
          signal?.throwIfAborted();
          if (step.done) break;
          if (isWanted(step.value)) return step;
        }
      } catch (error) {
        forget?.();
        throw error;
      }
      forget?.();
      return { done: true, value: undefined };
    },
    async return() {
      forget?.();
      cancel();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
