import { findInCauses } from '@agentrig/internal/causes';

/** Thrown for a schema that the provider would reject, and that has no equivalent it accepts. */
export class UnsupportedSchemaError extends Error {
  override readonly name = 'UnsupportedSchemaError';
  readonly code = 'AGENTRIG_UNSUPPORTED_SCHEMA';
  readonly retryable = false;

  constructor(
    /** What is wrong, and what to do about it. */
    readonly problem: string,
    /** Where in the schema, such as `#/properties/tags`. */
    readonly path = '#',
    subject = 'The schemas',
  ) {
    super(`${subject} would be rejected at ${path}: ${problem}`);
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): UnsupportedSchemaError | undefined {
    return findInCauses<UnsupportedSchemaError>(error, 'AGENTRIG_UNSUPPORTED_SCHEMA');
  }
}
