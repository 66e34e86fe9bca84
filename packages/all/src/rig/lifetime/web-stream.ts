// A web stream can be observed only by reading it, so a run hands on a copy that reads the original.

import type { StreamWatch } from './stream-watch.js';

export type Step<Chunk> =
  | { readonly done: false; readonly value: Chunk }
  | { readonly done: true; readonly value?: unknown };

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
  const copy = withClassOf(stream, streamOf(source, isBytes));
  const { cancel } = ReadableStream.prototype;
  if (stream.cancel === cancel) return copy;
  // LangGraph's own `cancel` stops the graph, which cancelling a reader does not.
  return override(copy, 'cancel', (reason: unknown) => {
    cancelOriginal = () => {
      reader.releaseLock();
      return stream.cancel(reason);
    };
    return cancel.call(copy, reason);
  });
}

export function watched<Chunk>(source: Source<Chunk>, watch: StreamWatch): Source<Chunk> {
  let isCanceled = false;
  async function read(): Promise<Step<Chunk>> {
    const step = await source.read();
    // Cancelling ends a waiting read as though the stream were whole.
    if (isCanceled) await watch.cancel();
    return step;
  }
  return {
    read: () => watch.read(read),
    cancel(reason) {
      isCanceled = true;
      const canceled = watch.inRun(() => source.cancel(reason));
      // The original may never answer, as when it is one branch of a tee.
      void watch.cancel(reason);
      return canceled;
    },
  };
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

/** Gives a copy the original's class, and the members that were added to the original. */
export function withClassOf<Value extends object>(original: Value, copy: Value): Value {
  for (const key of Reflect.ownKeys(original)) {
    const member = Object.getOwnPropertyDescriptor(original, key);
    if (member && !Object.hasOwn(copy, key)) Object.defineProperty(copy, key, member);
  }
  return Object.setPrototypeOf(copy, Object.getPrototypeOf(original));
}

/** Replaces a member on this one object, without making it enumerable. */
export function override<Value extends object>(
  target: Value,
  key: PropertyKey,
  value: unknown,
): Value {
  return Object.defineProperty(target, key, { value, configurable: true, writable: true });
}
