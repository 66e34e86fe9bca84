import { findInCauses } from '@agentrig/internal/causes';
import type { Provider } from '../types.js';

/** Thrown for a response, stream or usage that is not in the named provider's format. */
export class ResponseShapeError extends Error {
  override readonly name = 'ResponseShapeError';
  readonly code = 'AGENTRIG_RESPONSE_SHAPE';
  readonly retryable = false;

  constructor(
    message: string,
    /** The format that the value does have, if it has one. */
    readonly looksLike?: Provider,
  ) {
    super(message);
  }

  /** Finds this error in `error` or its causes. */
  static find(error: unknown): ResponseShapeError | undefined {
    return findInCauses<ResponseShapeError>(error, 'AGENTRIG_RESPONSE_SHAPE');
  }
}
