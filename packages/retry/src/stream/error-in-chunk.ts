import { asKnownChunk } from './known-chunk.js';

/** The error that an event or a part reports, if it does. */
export function errorInChunk(chunk: unknown): unknown {
  const { type, error, response } = asKnownChunk(chunk);
  if (type === 'error') return error ?? chunk;
  if (type === 'response.failed') return response?.error ?? chunk;
  // Gateways send a bare error body. A typed chunk with an `error`, such as a tool's, is content.
  return !type && error?.message ? error : undefined;
}
