import { findInCauses } from '@agentrig/internal/causes';

/** Ends a run whose model goes on repeating a tool call after it was told to stop. */
export class ToolLoopError extends Error {
  override readonly name = 'ToolLoopError';
  readonly code = 'AGENTRIG_TOOL_LOOP';
  readonly retryable = false;

  constructor(readonly toolName: string) {
    super(
      `The model kept calling '${toolName}' with the same arguments after it was told to stop, so the run was ended. Mend the prompt or the tool's result, or turn the loop guard off for a tool that polls.`,
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ToolLoopError | undefined {
    return findInCauses(error, 'AGENTRIG_TOOL_LOOP');
  }
}
