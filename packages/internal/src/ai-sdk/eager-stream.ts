import type { Part } from './types.js';

/** Registered, because the package that makes a stream is not always the one that reads it. */
const OWN_READER = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.own-reader');

/** A part, and the rest of the stream, which is already being read. */
type Link =
  | { readonly done: false; readonly value: Part; readonly rest: Promise<Link> }
  | { readonly done: true };

/** What is needed of a stream's reader. Each read must wait for the one before. */
interface PartReader {
  read(): Promise<{ readonly done: false; readonly value: Part } | { readonly done: true }>;
  cancel(reason: unknown): Promise<void>;
}

/** Reads as fast as parts come, whatever the reader does. */
export function readAhead(parts: AsyncIterator<Part>): Promise<Link> {
  const link = parts
    .next()
    .then(
      ({ done, value }): Link => (done ? { done } : { done: false, value, rest: readAhead(parts) }),
    );
  // The reader may never get this far.
  link.catch(ignore);
  return link;
}

/** With no queue of its own, because a stream that errors drops what it has queued. */
export function toStream(
  next: Promise<Link>,
  onCancel: (reason: unknown) => void,
): ReadableStream<Part> {
  function advance(link: Link): Link {
    if (!link.done) next = link.rest;
    return link;
  }
  const reader: PartReader = {
    read: () => next.then(advance),
    cancel: async (reason) => onCancel(reason),
  };
  const stream = new ReadableStream<Part>(
    {
      pull: (controller) =>
        next.then((link) => {
          advance(link);
          if (link.done) controller.close();
          else controller.enqueue(link.value);
        }),
      cancel: onCancel,
    },
    { highWaterMark: 0 },
  );
  return Object.defineProperty(stream, OWN_READER, { value: reader });
}

/** A part costs far more through a web stream, so one middleware of ours reads the next directly. */
export function readerOf(stream: ReadableStream<Part>): PartReader {
  return Reflect.get(stream, OWN_READER) ?? stream.getReader();
}

function ignore(): void {}
