import type { Part } from './types.js';

/** A part, and the rest of the stream, which is already being read. */
type Link = { readonly part: Part; readonly rest: Promise<Link> } | undefined;

/** Reads as fast as parts come, whatever the reader does. */
export function readAhead(parts: AsyncIterator<Part>): Promise<Link> {
  const link = parts
    .next()
    .then((step) => (step.done ? undefined : { part: step.value, rest: readAhead(parts) }));
  // The reader may never get this far.
  link.catch(() => {});
  return link;
}

/** With no queue of its own, because a stream that errors drops what it has queued. */
export function toStream(
  next: Promise<Link>,
  cancel: (reason: unknown) => void,
): ReadableStream<Part> {
  return new ReadableStream<Part>(
    {
      async pull(controller) {
        const link = await next;
        if (!link) return controller.close();
        next = link.rest;
        controller.enqueue(link.part);
      },
      cancel,
    },
    { highWaterMark: 0 },
  );
}
