import { findInCauses } from '@agentrig/internal/causes';
import type { Usage } from '../types.js';

/** Thrown when a stream ends before its final event, or loses an event on the way. */
export class IncompleteResponseError extends Error {
  override readonly name = 'IncompleteResponseError';
  readonly code = 'AGENTRIG_INCOMPLETE_RESPONSE';
  readonly retryable = true;

  constructor(
    what: string,
    /** What the stream had reported by then, which may be billed. */
    readonly usage?: Usage,
  ) {
    super(`The stream ${what}, so the response is incomplete. Send the request again.`);
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): IncompleteResponseError | undefined {
    return findInCauses<IncompleteResponseError>(error, 'AGENTRIG_INCOMPLETE_RESPONSE');
  }
}
