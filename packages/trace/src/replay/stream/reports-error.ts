import { isRecord } from '@agentrig/internal/unknown-values';
import { parseFrame } from '../json-frame.js';

const FAILURE = /^(?:error|response\.failed)$/;

/** Whether a chunk, or the event in it, is a provider's report that the stream has failed. */
export function reportsError(chunk: unknown): boolean {
  if (!isRecord(chunk)) return false;
  const { body, error, type, event } = chunk;
  if (typeof body === 'string') return reportsError(parseFrame(body)?.json);
  if (isRecord(event)) {
    return Object.keys(event).some((key) => key.endsWith('Exception')) || reportsError(event);
  }
  return (
    Boolean(error) || [type, event].some((name) => typeof name === 'string' && FAILURE.test(name))
  );
}
