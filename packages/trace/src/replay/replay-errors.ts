import { findInCauses } from '@agentrig/internal/causes';

/** Where a replay left its recording. */
export interface ReplayDivergence {
  /** The input differs, the call was not recorded, a recorded call was never made, or a tool that was tried again ended another way. */
  readonly reason: 'different_input' | 'unrecorded_call' | 'missing_call' | 'different_outcome';
  readonly call: { readonly kind: string; readonly name: string };
  /** The first place in the input that differs, such as `$.messages[2].content`. */
  readonly path: string;
  /** The value at `path` in the recording. */
  readonly recorded: unknown;
  /** The value at `path` now, redacted. */
  readonly actual: unknown;
}

/** Thrown when the program no longer does what was recorded. The call that differs was not made. */
export class ReplayDivergenceError extends Error implements ReplayDivergence {
  override readonly name = 'ReplayDivergenceError';
  readonly code = 'AGENTRIG_REPLAY_DIVERGENCE';
  readonly retryable = false;
  readonly reason: ReplayDivergence['reason'];
  readonly call: ReplayDivergence['call'];
  readonly path: string;
  readonly recorded: unknown;
  readonly actual: unknown;

  constructor(message: string, divergence: ReplayDivergence) {
    super(message);
    this.reason = divergence.reason;
    this.call = divergence.call;
    this.path = divergence.path;
    this.recorded = divergence.recorded;
    this.actual = divergence.actual;
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ReplayDivergenceError | undefined {
    return findInCauses(error, 'AGENTRIG_REPLAY_DIVERGENCE');
  }
}

/**
 * Replays a call that had no outcome, because it stalled, hung or its process died. It is
 * retryable, so that a retry loop goes on to the attempt that was recorded next.
 */
export class ReplayStalledError extends Error {
  override readonly name = 'ReplayStalledError';
  readonly code = 'AGENTRIG_REPLAY_STALLED';
  readonly retryable = true;

  constructor({ kind, name }: ReplayDivergence['call']) {
    super(
      `The recording of ${kind} ${name} stops here: the call timed out, was abandoned or its process died. Record the run again if you need the rest.`,
    );
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): ReplayStalledError | undefined {
    return findInCauses(error, 'AGENTRIG_REPLAY_STALLED');
  }
}
