import { findInCauses } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { ThrottleRefusal } from '../throttle/retry-throttle.js';
import { markFinal } from './mark-final.js';

/** Why the retrying stopped. */
export type RetryStopReason =
  'max_attempts' | 'deadline' | 'retry_after' | 'retry_budget' | ThrottleRefusal['refused'];

const EXPLANATIONS: Record<RetryStopReason, string> = {
  max_attempts: 'maxAttempts was reached',
  deadline: 'deadlineMs leaves no time for another',
  retry_after: 'the wait is longer than deadlineMs or maxRetryAfterMs allows',
  retry_budget: "the throttle's retry budget is spent",
  circuit_open: "the throttle's breaker is open",
  queue_full: "the throttle's queue is full",
};

/**
 * Thrown when a failure may heal but the policy allows no further attempt. `cause` is the last
 * error. It has no HTTP status of its own, so that outer retry layers leave it alone.
 */
export class RetryExhaustedError extends Error {
  override readonly name = 'RetryExhaustedError';
  readonly code = 'AGENTRIG_RETRY_EXHAUSTED';
  readonly retryable = false;
  /** How many attempts were made: 0 if the throttle refused the first. */
  readonly attempts: number;

  constructor(
    /** Why the retrying stopped. */
    readonly reason: RetryStopReason,
    /** What each attempt threw, in order. */
    readonly errors: readonly unknown[],
    /** When to come back, if the server or the throttle said. */
    readonly retryAfterMs?: number,
  ) {
    const count = errors.length;
    const when = retryAfterMs ? `in ${Math.ceil(retryAfterMs / 1000)} s` : 'later';
    const last = count ? ` Last error: ${describeThrown(errors.at(-1))}` : '';
    super(
      `Gave up after ${count} attempt${count === 1 ? '' : 's'}: ${EXPLANATIONS[reason]}. Try again ${when}.${last}`,
      { cause: errors.at(-1) },
    );
    this.attempts = count;
    markFinal(this);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): RetryExhaustedError | undefined {
    return findInCauses(error, 'AGENTRIG_RETRY_EXHAUSTED');
  }
}
