import { findInCauses } from '@agentrig/internal/causes';

/**
 * Thrown when the model was asked again, but kept sending unreadable tool arguments. No tool was
 * run.
 */
export class BrokenToolCallError extends Error {
  override readonly name = 'BrokenToolCallError';
  readonly code = 'AGENTRIG_BROKEN_TOOL_CALL';
  readonly retryable = false;

  constructor(
    /** How many replies were refused. */
    readonly attempts: number,
    /** Whether the last one's arguments were cut off, or were not JSON. */
    readonly reason: 'truncated' | 'syntax',
  ) {
    const fault =
      reason === 'truncated'
        ? 'cut off. Raise the output limit'
        : 'not valid JSON. Try another model';
    super(`No tool was run: in ${attempts} of ${attempts} replies the arguments were ${fault}.`);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): BrokenToolCallError | undefined {
    return findInCauses<BrokenToolCallError>(error, 'AGENTRIG_BROKEN_TOOL_CALL');
  }
}
