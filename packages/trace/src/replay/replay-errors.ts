import { findInCauses } from '@agentrig/internal/causes';

/** Where a replay first differed from its recording. */
export interface ReplayDivergence {
  /**
   * Whether the input differs, the call was not recorded, a recorded call was never made, or a tool
   * that ran again had another outcome.
   */
  readonly reason: 'different_input' | 'unrecorded_call' | 'missing_call' | 'different_outcome';
  /** The model or tool call that differs. */
  readonly call: {
    /** `model`, `tool`, or a kind of your own. */
    readonly kind: string;
    /** The model or the tool. */
    readonly name: string;
  };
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
  /** How the call differs. */
  readonly reason: ReplayDivergence['reason'];
  /** The model or tool call that differs. */
  readonly call: ReplayDivergence['call'];
  /** The first place that differs, such as `$.messages[2].content`. */
  readonly path: string;
  /** The value at `path` in the recording. */
  readonly recorded: unknown;
  /** The value at `path` now, redacted. */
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
 * Thrown in place of a recorded call that never ended, because it hung or its process died. It is
 * retryable, so that a retry loop moves on to the next recorded attempt.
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
