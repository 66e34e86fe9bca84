import { findInCauses } from '@agentrig/internal/causes';

/** Ends a run whose model goes on repeating a tool call after it was told to stop. */
export class ToolLoopError extends Error {
  override readonly name = 'ToolLoopError';
  readonly code = 'AGENTRIG_TOOL_LOOP';
  readonly retryable = false;

  constructor(readonly toolName: string) {
    super(
      `The model kept calling '${toolName}' with the same arguments after it was told to stop, so the run was ended. Fix the prompt or the tool's result, or turn the loop guard off for a tool that polls.`,
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ToolLoopError | undefined {
    return findInCauses(error, 'AGENTRIG_TOOL_LOOP');
  }
}

/** Refuses a replay in which a tool could really run, because it does not go through the rig. */
export class UnguardedToolError extends Error {
  override readonly name = 'UnguardedToolError';
  readonly code = 'AGENTRIG_UNGUARDED_TOOL';
  readonly retryable = false;

  constructor(readonly toolNames: readonly string[]) {
    super(
      `The model calls ${toolNames.map((name) => `'${name}'`).join(', ')}, which the rig does not guard, so a replay could not keep it from running. Pass every tool through the rig and record again, or name it in allowTools if it is safe to run.`,
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): UnguardedToolError | undefined {
    return findInCauses(error, 'AGENTRIG_UNGUARDED_TOOL');
  }
}
