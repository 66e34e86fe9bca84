import { isObject } from '@agentrig/internal/unknown-values';
import { followStreamTextResult, isStreamTextResult } from './compat/stream-text-result.js';
import { followIterable, isAsyncIterable } from './iterable.js';
import {
  followReadable,
  followServerResponse,
  isOpenServerResponse,
  isReadable,
} from './node-stream.js';
import { followResponse, isResponse } from './response.js';
import type { StreamWatch } from './stream-watch.js';
import { followStream } from './web-stream.js';

/**
 * Gives what a run's caller gets in place of `result`. If that is a stream, or has one as its body,
 * a watch is started, and is told of its end.
 */
export async function follow(result: unknown, startWatch: () => StreamWatch): Promise<unknown> {
  if (!isObject(result)) return result;
  if (isResponse(result)) return followResponse(result, startWatch);
  if (result instanceof ReadableStream) {
    return result.locked ? result : followStream(result, startWatch());
  }
  if (!Object.isExtensible(result)) return result;
  if (isStreamTextResult(result)) await followStreamTextResult(result, startWatch);
  else if (isOpenServerResponse(result)) followServerResponse(result, startWatch());
  else if (isReadable(result)) {
    if (result.readable) followReadable(result, startWatch());
  } else if (isAsyncIterable(result)) await followIterable(result, startWatch());
  return result;
}
