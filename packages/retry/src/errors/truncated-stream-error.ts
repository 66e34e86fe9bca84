import { findInCauses } from '@agentrig/internal/causes';

/** A stream closed without an error, but before its final chunk. */
export class TruncatedStreamError extends Error {
  override readonly name = 'TruncatedStreamError';
  readonly code = 'AGENTRIG_TRUNCATED_STREAM';
  readonly retryable = true;

  constructor() {
    super('The stream ended before its final chunk. Discard what it sent and ask again.');
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): TruncatedStreamError | undefined {
    return findInCauses(error, 'AGENTRIG_TRUNCATED_STREAM');
  }
}
