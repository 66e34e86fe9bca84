import { findInCauses } from '@agentrig/internal/causes';
import type { Issue } from '../validation/types.js';

/** Why a text was refused. */
export type JsonParseReason =
  | 'truncated'
  | 'refused'
  | 'no_json'
  | 'syntax'
  | 'multiple_answers'
  | 'duplicate_key'
  | 'ambiguous_number'
  | 'ambiguous_string'
  | 'unsafe_number'
  | 'schema'
  | 'too_large'
  | 'too_deep';

/** Thrown when a text holds no single, whole, valid value. The message is fit to show the model. */
export class JsonParseError extends Error {
  override readonly name = 'JsonParseError';
  readonly code = 'AGENTRIG_JSON_PARSE';
  /** Sending the same request again does not help: the model has to be told what was wrong. */
  readonly retryable = false;

  constructor(
    message: string,
    /** The kind of fault. */
    readonly reason: JsonParseReason,
    /** The offset in the text at which the fault was found. */
    readonly position: number,
    /** Every violation when `reason` is `'schema'`, and otherwise none. */
    readonly issues: readonly Issue[] = [],
  ) {
    super(message);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): JsonParseError | undefined {
    return findInCauses<JsonParseError>(error, 'AGENTRIG_JSON_PARSE');
  }
}
