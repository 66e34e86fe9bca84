import { findInCauses } from '@agentrig/internal/causes';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { ErrorKind } from '../classify/error-rule.js';
import { markFinal } from './mark-final.js';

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
    super(`No candidate succeeded. Mend one of these or try again later:${lines.join('')}`, {
      cause,
    });
    markFinal(this);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): FallbackExhaustedError | undefined {
    return findInCauses(error, 'AGENTRIG_FALLBACK_EXHAUSTED');
  }
}
