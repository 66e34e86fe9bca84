import { isObject } from '@agentrig/internal/unknown-values';
import type { StreamWatch } from './stream-watch.js';
import { followStream } from './web-stream.js';

/**
 * Gives what a run's caller gets in place of `result`. If that is a stream, or has one as its body,
 * the watch that `startWatch` gives is told of its end.
 */
export async function follow(result: unknown, startWatch: () => StreamWatch): Promise<unknown> {
  if (!isObject(result)) return result;
  if (result instanceof ReadableStream) {
    return result.locked ? result : followStream(result, startWatch());
  }
  return result;
}
