// The result of the AI SDK's `streamText` is no stream itself, and has no public way to learn of its
// end without reading it. Each of its streams and promises starts with the private `teeStream`.
// If that no longer holds, the run ends with its callback, and its later calls are reported as strays.
// Tested on ai 6.0.0 and 7.1.5.

import { isPromiseLike } from '@agentrig/internal/unknown-values';
import { endingFor, OK } from '../lifetime.js';
import { hasMethod, override } from '../members.js';
import { settlesAtOnce } from '../settles-at-once.js';
import type { StreamWatch } from '../stream-watch.js';
import { DONE, type Source, type Step, streamOf, watched } from '../web-stream.js';

interface Chunk {
  readonly part: { readonly type: string; readonly error?: unknown };
}

interface StreamTextResult {
  teeStream(): ReadableStream<Chunk>;
  toUIMessageStream(...args: unknown[]): unknown;
  readonly _finishReason?: { readonly promise?: unknown };
}

export function isStreamTextResult(value: object): value is StreamTextResult {
  return hasMethod(value, 'teeStream') && hasMethod(value, 'toUIMessageStream');
}

/** Each reader holds the run. Until there is one, the result itself does. */
export async function followStreamTextResult(
  result: StreamTextResult,
  startWatch: () => StreamWatch,
): Promise<void> {
  const { teeStream, toUIMessageStream } = result;
  const unread = startWatch();
  let isForUi = false;

  override(result, 'teeStream', () => {
    const reader = teeStream.call(result).getReader();
    const watch = startWatch();
    void unread.endQuietly(OK);
    async function read(): Promise<Step<Chunk>> {
      const step = await reader.read();
      if (!step.done) watch.see(step.value.part);
      return step as Step<Chunk>;
    }
    const source = watched({ read, cancel: (reason) => reader.cancel(reason) }, watch);
    return streamOf(isForUi ? failureAsPart(source) : source);
  });
  override(result, 'toUIMessageStream', (...args: unknown[]) => {
    isForUi = true;
    try {
      return toUIMessageStream.apply(result, args);
    } finally {
      isForUi = false;
    }
  });

  // The callback may have begun to read it, or have read all of it.
  const finished = result._finishReason?.promise;
  if (!isPromiseLike(finished)) return;
  await settlesAtOnce(
    finished.then(() => OK, endingFor).then((ending) => unread.endQuietly(ending)),
  );
}

/** A UI is told of a failure by an error part, after which its stream ends normally. */
function failureAsPart(source: Source<Chunk>): Source<Chunk> {
  let hasErrorPart = false;
  let hasFailed = false;
  async function read(): Promise<Step<Chunk>> {
    if (hasFailed) return DONE;
    try {
      const step = await source.read();
      hasErrorPart ||= !step.done && step.value.part.type === 'error';
      return step;
    } catch (error) {
      hasFailed = true;
      return hasErrorPart ? DONE : { done: false, value: { part: { type: 'error', error } } };
    }
  }
  return { ...source, read };
}
