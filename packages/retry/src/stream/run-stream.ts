import type { Plan } from '../attempt.js';
import { type Opened, type ReadOptions, readAttempt } from './read-attempt.js';

/** Follows a plan until an attempt has something for the reader, then stays with that attempt. */
export async function* runStream<Chunk>(
  plan: Plan<Opened<Chunk>>,
  options: ReadOptions<Chunk>,
): AsyncGenerator<Chunk, void, undefined> {
  for (;;) {
    const attempt = await plan.begin(true);
    let isCommitted = false;
    let failure: unknown;
    try {
      for await (const chunk of readAttempt(plan.invoke(attempt.context), attempt, options)) {
        // The breaker's probe has its answer now, however long the stream goes on.
        if (!isCommitted) attempt.reportSuccess();
        isCommitted = true;
        yield chunk;
      }
      return;
    } catch (error) {
      attempt.reportFailure(error);
      if (isCommitted) throw error;
      failure = error;
    } finally {
      attempt.end();
    }
    await plan.recover(failure, attempt.isPastDeadline);
  }
}
