import { findInCauses } from '@agentrig/internal/causes';
import type { ToolFailure, ToolFailureReason } from './tool-result.js';

/** Thrown by `dispatch` under `throwOnError`. `cause` is what the tool threw, if it did. */
export class ToolCallError extends Error {
  override readonly name = 'ToolCallError';
  readonly code = 'AGENTRIG_TOOL_CALL';
  /** Retrying would fail in the same way, or repeat what the tool has already done. */
  readonly retryable = false;
  /** Why the call failed. */
  readonly reason: ToolFailureReason;

  constructor(
    /** The name of the tool that was called. */
    readonly toolName: string,
    failure: ToolFailure,
  ) {
    super(`The call to '${toolName}' failed: ${failure.error}`, failure);
    this.reason = failure.reason;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ToolCallError | undefined {
    return findInCauses<ToolCallError>(error, 'AGENTRIG_TOOL_CALL');
  }
}
