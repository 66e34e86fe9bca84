import { type FallbackOptions, FallbackPlan } from './fallback-plan.js';
import type { RetryContext } from './retry-policy.js';
import type { StreamChunkOptions } from './stream/chunk-options.js';
import { runStream } from './stream/run-stream.js';

/**
 * `withFallback` for streams. It moves on only before the first content, so the reader never gets
 * parts of two answers.
 *
 * @example
 * const chunks = streamWithFallback([
 *   ({ signal }) => retryStream(streamPrimary, { signal, stallMs: 10_000 }),
 *   ({ signal }) => retryStream(streamBackup, { signal, stallMs: 10_000 }),
 * ]);
 */
export function streamWithFallback<Chunk>(
  candidates: readonly ((
    context: RetryContext,
  ) => AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>)[],
  options: FallbackOptions & StreamChunkOptions<NoInfer<Chunk>> = {},
): AsyncGenerator<Chunk, void, undefined> {
  return runStream(new FallbackPlan(candidates, options), options);
}
