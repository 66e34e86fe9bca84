import { findInCauses } from '@agentrig/internal/causes';

/** Ends a run whose model goes on repeating a call, or calling a tool whose circuit is open. */
export class ToolLoopError extends Error {
  override readonly name = 'ToolLoopError';
  readonly code = 'AGENTRIG_TOOL_LOOP';
  readonly retryable = false;

  constructor(
    /** The tool that the model kept calling. */
    readonly toolName: string,
    refusal: 'loop' | 'circuit-open' = 'loop',
  ) {
    super(
      refusal === 'circuit-open'
        ? `The model kept calling '${toolName}' after it was told that its circuit is open, so the run was ended. Fix the tool, or tell the model what to do without it.`
        : `The model kept calling '${toolName}' with the same arguments after it was told to stop, so the run was ended. Fix the prompt or the tool's result, or turn the loop guard off for a tool that polls.`,
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ToolLoopError | undefined {
    return findInCauses(error, 'AGENTRIG_TOOL_LOOP');
  }
}

/** The message for each point at which a tool can be found unguarded. */
const UNGUARDED_MESSAGES = {
  offered: (names: string) =>
    `The strict rig refused to offer the model ${names}, which has a policy but does not go through the rig. Give the model the tools that rigTools returns. On a raw client, register them with rig.gate or name them in rig.declareTools.`,
  called: (names: string) =>
    `The strict rig stopped a call of ${names}, which was about to run outside the rig and without its policy. Give the agent or its tool node the tools that rigTools returns.`,
  durable: (names: string) =>
    `A durable run cannot use ${names}, which the rig does not guard and so could run again on resume. Give the model and the tool node the tools that rigTools returns, including those with no execute. On a raw client, register it with rig.gate, or name it in rig.declareTools if your own code answers it with no side effect.`,
  replayed: (names: string) =>
    `The model calls ${names}, which the rig does not guard, so a replay could not keep it from running. Pass every tool through the rig and record again, or name it in allowTools if it is safe to run or your own code answers the call without running it.`,
};

/**
 * A tool does not go through the rig. A replay throws this because it could not stop the tool, and
 * a durable run because it could not save the result. A strict rig throws it if the tool has a
 * policy.
 */
export class UnguardedToolError extends Error {
  override readonly name = 'UnguardedToolError';
  readonly code = 'AGENTRIG_UNGUARDED_TOOL';
  readonly retryable = false;

  constructor(
    /** The tools that do not go through the rig. */
    readonly toolNames: readonly string[],
    when: 'offered' | 'called' | 'replayed' | 'durable' = 'replayed',
  ) {
    super(UNGUARDED_MESSAGES[when](toolNames.map((name) => `'${name}'`).join(', ')));
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): UnguardedToolError | undefined {
    return findInCauses(error, 'AGENTRIG_UNGUARDED_TOOL');
  }
}
