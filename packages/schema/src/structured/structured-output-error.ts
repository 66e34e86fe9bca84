import { findInCauses } from '@agentrig/internal/causes';
import type { JsonParseError } from '../json/json-parse-error.js';
import type { StructuredAttempt } from './types.js';

/** Thrown when no reply gave a valid value. Its `cause` is the last reply's `JsonParseError`. */
export class StructuredOutputError extends Error {
  override readonly name = 'StructuredOutputError';
  readonly code = 'AGENTRIG_STRUCTURED_OUTPUT';
  readonly retryable = false;

  constructor(
    /** Every reply that was refused, in the order of the requests. */
    readonly attempts: readonly StructuredAttempt[],
    cause: JsonParseError,
  ) {
    const count = attempts.length === 1 ? '1 attempt' : `${attempts.length} attempts`;
    const advice = cause.reason === 'truncated' ? 'Raise the output limit' : 'See `attempts`';
    super(`The model gave no valid value in ${count}. ${advice}. Last fault: ${cause.message}`, {
      cause,
    });
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): StructuredOutputError | undefined {
    return findInCauses<StructuredOutputError>(error, 'AGENTRIG_STRUCTURED_OUTPUT');
  }
}

export function toAttempt(text: string, error: JsonParseError): StructuredAttempt {
  const { reason, issues, message } = error;
  return { text, reason, issues: issues.length > 0 ? issues : [{ path: '$', message }] };
}
