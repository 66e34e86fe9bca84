import { mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { type ChunkSource, observeStream } from '@agentrig/internal/observe-stream';
import { millisecondsSince, type TraceSpan } from './span.js';

/** Where a span or an event belongs. */
export interface TraceParentOptions {
  /** The span that it is part of, or `null` for none. Default: the span that is running. */
  readonly parent?: Pick<TraceSpan, 'id'> | null | undefined;
}

/** Options of `tracer.stream`. A callback that throws does not disturb the stream. */
export interface TraceStreamOptions<Chunk> extends TraceParentOptions {
  /** Which chunks count for `time_to_first_chunk_ms`. Default: all. */
  readonly isContent?: ((chunk: Chunk) => boolean) | undefined;
  /** Sees each chunk before the reader does, for instance to `span.set` the usage. */
  readonly onChunk?: ((chunk: Chunk, span: TraceSpan) => void) | undefined;
  /** Called just before the span ends, however the stream did. */
  readonly onEnd?: ((span: TraceSpan) => void) | undefined;
  /** Ends the span when aborted, even if the stream is stalled or nobody reads it. */
  readonly signal?: AbortSignal | undefined;
}

/** Chunks, or a function that opens them inside the span. */
export type TraceStreamSource<Chunk> =
  ChunkSource<Chunk> | ((span: TraceSpan) => ChunkSource<Chunk>);

export function checkStreamSource(source: unknown): void {
  const isSource = [Symbol.asyncIterator, Symbol.iterator, 'then'].some(
    (key) => key in Object(source),
  );
  if (!isSource && typeof source !== 'function') {
    throw mustBe('chunks', 'an async iterable, or a function that opens one', source);
  }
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
      if (onChunk) emit(() => onChunk(chunk, span), undefined);
    },
    onEnd(ending) {
      span.set({ chunks });
      emit(onEnd, span);
      if (ending.status === 'ok') span.end();
      else if (ending.status === 'error') span.fail(ending.error);
      else span.abort('error' in ending ? ending.error : undefined);
    },
  });
}
