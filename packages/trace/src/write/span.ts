import { mustBe } from '@agentrig/internal/arguments';
import { asyncVariable, hasAsyncContext } from '@agentrig/internal/async-context';
import { findInCauses } from '@agentrig/internal/causes';
import { emit } from '@agentrig/internal/emit';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { isControlFlow, readProperty } from '@agentrig/internal/unknown-values';
import type { TraceAttributes, TraceStatus } from '../format.js';
import {
  copyAttributes,
  type Fields,
  type LineWriter,
  timestamp,
  traceError,
} from './line-writer.js';

/** A piece of work that is being timed. Only the first call of `end`, `fail` or `abort` counts. */
export interface TraceSpan {
  /** The `span_id` of its records. */
  readonly id: string;
  /** Adds attributes, which are written when the span ends. */
  set(attributes: TraceAttributes): void;
  /** Calls `callback` with this span as the parent of whatever it traces. */
  run<Result>(callback: () => Result): Result;
  /** Ends the span as `ok`. */
  end(attributes?: TraceAttributes): void;
  /** Ends the span as `error`, unless `error` is an abort, a run's pause or a framework's control flow. */
  fail(error: unknown): void;
  /** Ends the span as `aborted`. */
  abort(reason?: unknown): void;
}

/** Where a span or an event belongs. */
export interface TraceParentOptions {
  /**
   * The parent span, or `null` for none. Default: the span that is running. Without
   * `AsyncLocalStorage`, as in browsers, pass it for spans that start after an `await`.
   */
  readonly parent?: Pick<TraceSpan, 'id'> | null | undefined;
}

/** Options of `tracer.stream`. A callback that throws does not disturb the stream. */
export interface TraceStreamOptions<Chunk> extends TraceParentOptions {
  /** Which chunks count for `time_to_first_chunk_ms`. Default: all. */
  readonly isContent?: ((chunk: Chunk) => boolean) | undefined;
  /** Sees each chunk before the reader does, for instance to `span.set` the usage. */
  readonly onChunk?: ((chunk: Chunk, span: TraceSpan) => void) | undefined;
  /** Called just before the span ends, for any reason. `isDone` is true if the stream finished. */
  readonly onEnd?: ((span: TraceSpan, isDone?: boolean) => void) | undefined;
  /** Ends the span when aborted, even if the stream is stalled or nobody reads it. */
  readonly signal?: AbortSignal | undefined;
}

/** Chunks, or a function that opens them inside the span. */
export type TraceStreamSource<Chunk> =
  ChunkSource<Chunk> | ((span: TraceSpan) => ChunkSource<Chunk>);

export function startSpan(
  writer: LineWriter,
  name: string,
  attributes: TraceAttributes | undefined,
  parentId: string | undefined,
): TraceSpan {
  const id = writer.newId();
  const ts = timestamp();
  const startedAt = performance.now();
  const fields: Fields = {};
  const ids = parentId === undefined ? { span_id: id } : { span_id: id, parent_id: parentId };
  let isOpen = writer.sinks.length > 0;

  function set(more: TraceAttributes | undefined): void {
    if (isOpen) copyAttributes(more, fields, writer);
  }

  function finish(status: TraceStatus, failure?: { readonly thrown: unknown }): void {
    if (!isOpen) return;
    isOpen = false;
    const outcome = { status, duration_ms: millisecondsSince(startedAt) };
    const error = failure && { error: traceError(failure.thrown, writer.redactor) };
    writer.write(Object.assign(writer.begin('span', name, ts), outcome, fields, ids, error));
  }

  set(attributes);
  if (isOpen) writer.write(Object.assign(writer.begin('span_start', name, ts), fields, ids));
  return {
    id,
    set,
    run: (callback) =>
      writer.sinks.length > 0
        ? runInSpan(writer, id, writer.wrapInSinks(id, callback))
        : callback(),
    end(more) {
      set(more);
      finish('ok');
    },
    fail(thrown) {
      // An interrupt's message is the payload that it carries, and it is no failure.
      if (isControlFlow(thrown) || findInCauses(thrown, 'AGENTRIG_RUN_PAUSED'))
        finish('interrupted');
      else finish(isAbort(thrown) ? 'aborted' : 'error', { thrown });
    },
    abort: (reason) => finish('aborted', reason === undefined ? undefined : { thrown: reason }),
  };
}

export function checkStreamSource(source: unknown): void {
  if (typeof source === 'function' || typeof source === 'string') return;
  const keys = [Symbol.asyncIterator, Symbol.iterator, 'then'];
  if (typeof source === 'object' && source !== null && keys.some((key) => key in source)) return;
  throw mustBe('chunks', 'an async iterable, or a function that opens one', source);
}

export function traceStream<Chunk>(
  span: TraceSpan,
  source: TraceStreamSource<Chunk>,
  { isContent, onChunk, onEnd, signal }: TraceStreamOptions<Chunk>,
): AsyncIterableIterator<Chunk> {
  const startedAt = performance.now();
  let chunks = 0;
  let hasContent = false;

  function noteContent(chunk: Chunk): void {
    hasContent = isContent?.(chunk) ?? !isContent;
    if (hasContent) span.set({ time_to_first_chunk_ms: millisecondsSince(startedAt) });
  }

  return observeStream(() => (typeof source === 'function' ? source(span) : source), {
    signal,
    run: span.run,
    onChunk(chunk) {
      chunks++;
      if (!hasContent) emit(noteContent, chunk);
      // The observer's own guard covers this one.
      return onChunk?.(chunk, span);
    },
    onEnd(ending) {
      span.set({ chunks });
      emit(() => onEnd?.(span, ending.status === 'ok'), undefined);
      if (ending.status === 'ok') span.end();
      else if (ending.status === 'error') span.fail(ending.error);
      else span.abort('error' in ending ? ending.error : undefined);
    },
  });
}

function millisecondsSince(start: number): number {
  return Math.round((performance.now() - start) * 100) / 100;
}

/** The OpenAI and Anthropic clients leave `name` at `Error`, so only the class tells. */
function isAbort(thrown: unknown): boolean {
  return (
    readProperty(thrown, 'name') === 'AbortError' ||
    readProperty(readProperty(thrown, 'constructor'), 'name') === 'APIUserAbortError'
  );
}

interface Frame {
  readonly owner: object;
  readonly spanId: string;
  readonly outer: Frame | undefined;
}

const frames = /* @__PURE__ */ asyncVariable<Frame>();
/** For browsers: it forgets the span at the first `await`, and so never names a wrong parent. */
const synchronousFrames: Frame[] = [];

function currentFrame(): Frame | undefined {
  return frames.get() ?? synchronousFrames.at(-1);
}

function runInSpan<Result>(owner: object, spanId: string, callback: () => Result): Result {
  const current = currentFrame();
  // Dropping the frame that this one hides keeps a loop of spans from building an endless chain.
  const frame = { owner, spanId, outer: current?.owner === owner ? current.outer : current };
  if (hasAsyncContext()) return frames.setTo(frame)(callback);
  synchronousFrames.push(frame);
  try {
    return callback();
  } finally {
    synchronousFrames.pop();
  }
}

/** The innermost span of this tracer. Other tracers' spans are in other files. */
export function activeSpanId(owner: object): string | undefined {
  let frame = currentFrame();
  while (frame && frame.owner !== owner) frame = frame.outer;
  return frame?.spanId;
}
