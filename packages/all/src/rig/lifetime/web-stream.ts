// A web stream can be observed only by reading it, so a run hands on a copy that reads the original.

import { readProperty } from '@agentrig/internal/unknown-values';
import { joinSubclass, override } from './members.js';
import type { StreamWatch } from './stream-watch.js';

export type Step<Chunk> =
  | { readonly done: false; readonly value: Chunk }
  | { readonly done: true; readonly value?: unknown };

export const DONE = { done: true } as const;

/** What is needed of a stream's reader. */
export interface Source<Chunk> {
  read(): Promise<Step<Chunk>>;
  cancel(reason: unknown): Promise<void>;
}

/** A stream of the same class and with the same chunks, whose end is the end of the watch. */
export function followStream<Chunk>(
  stream: ReadableStream<Chunk>,
  watch: StreamWatch,
): ReadableStream<Chunk> {
  const isBytes = isByteStream(stream);
  const reader = stream.getReader();
  let cancelOriginal = (reason: unknown): Promise<void> => reader.cancel(reason);
  const source = watched<Chunk>(
    { read: () => reader.read(), cancel: (reason) => cancelOriginal(reason) },
    watch,
  );
  const copy = streamOf(quietAfterUiError(source), isBytes);
  joinSubclass(stream, copy, false);
  const { cancel } = ReadableStream.prototype;
  if (stream.cancel === cancel) return copy;
  // A subclass's `cancel`, such as LangGraph's, is written for the original and would miss the copy.
  return override(copy, 'cancel', (reason: unknown) => {
    cancelOriginal = () => {
      reader.releaseLock();
      return stream.cancel(reason);
    };
    return cancel.call(copy, reason);
  });
}

export function watched<Chunk>(source: Source<Chunk>, watch: StreamWatch): Source<Chunk> {
  const read = (): Promise<Step<Chunk>> => source.read();
  return {
    read: () => watch.read(read),
    cancel(reason) {
      // First, since cancelling ends a waiting read as though the stream were whole.
      void watch.cancel(reason);
      return watch.inRun(() => source.cancel(reason));
    },
  };
}

/** The AI SDK's UI chunks tell of a failure themselves, and a throw would only break their response. */
function quietAfterUiError<Chunk>(source: Source<Chunk>): Source<Chunk> {
  let hasTold = false;
  function pass(step: Step<Chunk>): Step<Chunk> {
    const { value } = step;
    hasTold ||= readProperty(value, 'type') === 'error' && !!readProperty(value, 'errorText');
    return step;
  }
  const fail = (error: unknown): Step<Chunk> | Promise<never> =>
    hasTold ? DONE : Promise.reject(error);
  return { ...source, read: () => source.read().then(pass, fail) };
}

/** It reads only when it is read, so that it neither starts work nor drops a chunk when it fails. */
export function streamOf<Chunk>(source: Source<Chunk>, isBytes = false): ReadableStream<Chunk> {
  async function pull(controller: Controller<Chunk>): Promise<void> {
    const step = await source.read();
    if (!step.done) return controller.enqueue(step.value);
    controller.close();
    controller.byobRequest?.respond(0);
  }
  const underlying = { pull, cancel: (reason: unknown) => source.cancel(reason) };
  if (isBytes) Object.assign(underlying, { type: 'bytes' });
  return new ReadableStream<Chunk>(underlying, { highWaterMark: 0 });
}

interface Controller<Chunk> extends ReadableStreamDefaultController<Chunk> {
  readonly byobRequest?: { respond(bytesWritten: number): void } | null;
}

export function isByteStream(stream: ReadableStream): boolean {
  try {
    stream.getReader({ mode: 'byob' }).releaseLock();
    return true;
  } catch {
    return false;
  }
}
