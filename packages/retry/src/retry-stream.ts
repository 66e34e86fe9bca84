import { checkRetryArguments } from './policy-checks.js';
import { RetryPlan } from './retry-plan.js';
import type { RetryContext, RetryPolicy } from './retry-policy.js';
import type { StreamChunkOptions } from './stream/chunk-options.js';
import { runStream } from './stream/run-stream.js';

/**
 * Streams from `open`, and opens it again if it fails or stalls before its first content. Chunks
 * ahead of that content are held back, so the reader sees one attempt only. A later failure is
 * thrown: no text is ever sent twice. Nothing starts until the first read.
 *
 * @example
 * const chunks = retryStream(
 *   ({ signal }) => client.chat.completions.create({ ...request, stream: true }, { signal }),
 *   { stallMs: 10_000 },
 * );
 * for await (const chunk of chunks) console.log(chunk.choices[0]?.delta.content);
 */
export function retryStream<Chunk>(
  open: (context: RetryContext) => AsyncIterable<Chunk> | PromiseLike<AsyncIterable<Chunk>>,
  policy: RetryPolicy & StreamChunkOptions<NoInfer<Chunk>> = {},
): AsyncGenerator<Chunk, void, undefined> {
  checkRetryArguments(open, policy);
  return runStream(new RetryPlan(open, policy), policy);
}
