import type { Part } from './types.js';

/** Iterates a model's stream. An abort cancels it, since a model may ignore its signal. */
export function readParts(
  stream: ReadableStream<Part>,
  signal: AbortSignal | undefined,
): AsyncIterableIterator<Part> {
  const reader = stream.getReader();
  const forget = (): void => signal?.removeEventListener('abort', cancel);
  function cancel(): void {
    forget();
    reader.cancel(signal?.reason).catch(() => {});
  }
  if (signal?.aborted) cancel();
  else signal?.addEventListener('abort', cancel);
  reader.closed.then(forget, forget);
  return {
    async next() {
      const step = await reader.read();
      signal?.throwIfAborted();
      return step.done ? { done: true, value: undefined } : step;
    },
    async return() {
      cancel();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
