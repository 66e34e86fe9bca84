import { isObject } from '@agentrig/internal/unknown-values';
import { ownEndOf } from './compat/client-streams.js';
import { isStreamTextResult } from './compat/stream-text-result.js';
import { isAsyncIterable } from './iterable.js';
import { isReadable } from './node-stream.js';
import { isResponse } from './response.js';

/** Reads and discards the stream that a run has returned, if any, unless it has a reader or needs none. */
export async function readToEnd(result: unknown): Promise<void> {
  if (!isObject(result)) return;
  if (isResponse(result)) return readToEnd(result.body);
  if (isStreamTextResult(result)) return readToEnd(result.teeStream());
  if (result instanceof ReadableStream) {
    if (!result.locked) await result.pipeTo(new WritableStream());
    return;
  }
  if (isReadable(result) && result.readableFlowing !== null) return;
  if (!isAsyncIterable(result) || ownEndOf(result)) return;
  for await (const _chunk of result);
}
