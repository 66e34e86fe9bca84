import { findInCauses } from '@agentrig/internal/causes';

/** Ends a run whose model goes on repeating a call, or calling a tool whose circuit is open. */
export class ToolLoopError extends Error {
  override readonly name = 'ToolLoopError';
  readonly code = 'AGENTRIG_TOOL_LOOP';
  readonly retryable = false;

  constructor(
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
    `The model would be offered ${names}, whose policy cannot hold because the rig does not guard it, and the rig is strict. Give the model the tools as rigTools returns them or, on a raw client, register them with rig.gate or name them in rig.declareTools.`,
  called: (names: string) =>
    `A model's call of ${names} was about to run outside the rig, where its policy cannot hold, and the rig is strict. Give the agent or its tool node the tools that rigTools returns.`,
  durable: (names: string) =>
    `A durable run cannot use ${names}, which the rig does not guard and so could run again on resume. Give the model and the tool node every tool as rigTools returns it, also one with no execute. On a raw client, register it with rig.gate, or name it in rig.declareTools if your own code answers it with no side effect.`,
  replayed: (names: string) =>
    `The model calls ${names}, which the rig does not guard, so a replay could not keep it from running. Pass every tool through the rig and record again, or name it in allowTools if it is safe to run or your own code answers the call without running it.`,
};

/**
 * Refuses a replay in which a tool could really run, because it does not go through the rig. A strict
 * rig also refuses to offer or run such a tool if it has a policy, and a durable run refuses any.
 */
export class UnguardedToolError extends Error {
  override readonly name = 'UnguardedToolError';
  readonly code = 'AGENTRIG_UNGUARDED_TOOL';
  readonly retryable = false;

  constructor(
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
