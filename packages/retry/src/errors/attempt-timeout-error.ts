import { findInCauses } from '@agentrig/internal/causes';

/** An attempt ran into one of the policy's time limits. Also the reason of its aborted signal. */
export class AttemptTimeoutError extends Error {
  override readonly name = 'AttemptTimeoutError';
  readonly code = 'AGENTRIG_ATTEMPT_TIMEOUT';
  readonly retryable = true;

  constructor(
    /** The option whose time ran out. */
    readonly limit: 'attemptTimeoutMs' | 'deadlineMs' | 'stallMs',
  ) {
    super(`The attempt ran past ${limit}. Raise that limit if the model needs longer.`);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): AttemptTimeoutError | undefined {
    return findInCauses(error, 'AGENTRIG_ATTEMPT_TIMEOUT');
  }
}
