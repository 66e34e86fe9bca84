import { findInCauses } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { markFinal } from '@agentrig/providers/internal';
import type { ErrorKind } from './classify/error-rule.js';
import type { ThrottleRefusal } from './throttle/retry-throttle.js';

/**
 * Why the retrying stopped.
 *
 * - `max_attempts`, `deadline`: the call reached `maxAttempts` or `deadlineMs`.
 * - `retry_after`: the server asked for a longer wait than the call allows.
 * - `retry_budget`, `circuit_open`, `queue_full`: the throttle refused another attempt.
 */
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
 * Thrown when a failure may be temporary but the policy allows no further attempt. `cause` is the last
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
    /** How long to wait before trying again, if the server or the throttle said. */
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

/** One failed attempt of one candidate. */
export interface FallbackFailure {
  /** The candidate's index in the list. */
  readonly candidate: number;
  /** What went wrong. */
  readonly kind: ErrorKind;
  /** What was thrown. */
  readonly error: unknown;
}

/** Thrown when no candidate succeeded. `cause` is what the last one threw. */
export class FallbackExhaustedError extends Error {
  override readonly name = 'FallbackExhaustedError';
  readonly code = 'AGENTRIG_FALLBACK_EXHAUSTED';
  readonly retryable = false;

  constructor(
    /** Every attempt in order, those of each candidate's own retries included. */
    readonly failures: readonly FallbackFailure[],
    cause: unknown,
  ) {
    const lines = failures.map(
      ({ candidate, kind, error }) => `\n  [${candidate}] ${kind}: ${describeThrown(error)}`,
    );
    super(`No candidate succeeded. Fix one of these or try again later:${lines.join('')}`, {
      cause,
    });
    markFinal(this);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): FallbackExhaustedError | undefined {
    return findInCauses(error, 'AGENTRIG_FALLBACK_EXHAUSTED');
  }
}

/**
 * An attempt exceeded one of the policy's time limits. The attempt's signal aborts with this error.
 */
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
