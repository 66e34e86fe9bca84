import { findInCauses } from '@agentrig/internal/causes';
import type { Issue } from '../validation/types.js';

/**
 * Why a text was refused.
 *
 * - `truncated`: the text or the finish reason suggests a cut, or a comment replaces omitted items.
 * - `refused`: the finish reason is a refusal or a content filter.
 * - `no_json`: there is no value, or only a copy of the schema.
 * - `syntax`: the JSON cannot be repaired. A part of a broken value is never returned.
 * - `multiple_answers`: two different values could be the answer.
 * - `duplicate_key`: one key has two different values.
 * - `ambiguous_number`: a number is written like `1,234`, `1 234` or `010`.
 * - `ambiguous_string`: a quote, a backslash or a comment can be read in two ways.
 * - `unsafe_number`: an integer would lose digits, or a fraction such as `1e-999` would be rounded
 *   to an integer. Other long decimals are rounded to the nearest double.
 * - `schema`: the value violates the schema, as `issues` lists.
 * - `too_large`, `too_deep`: the text is over 16,777,216 characters, or over 512 levels deep.
 */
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

/**
 * Thrown when a text does not hold exactly one valid value. You can send its message to the model.
 */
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
