// A queue or a timer runs a job in whatever async context it happens to have, which may be another
// run's or none. A call that lands in another live run looks like that run's own. The rest show.

import { findInCauses } from '@agentrig/internal/causes';

/** How a call shows that it is not in the run that made it. */
export type StrayReason = 'outside_run' | 'ended_run' | 'other_tenant';

const BIND =
  'If it came through a queue or a timer, wrap the job in rig.bind, or use run.fetch and run.gate.';

export const STRAY_MESSAGES: Readonly<Record<StrayReason, string>> = {
  outside_run: `A call was made outside any run, so no run's tenant, budget or recording applies to it. ${BIND} Otherwise wrap it in rig.run.`,
  ended_run: `A call was made in a run that had already ended, and may belong to another run. ${BIND} If it does belong to that run, return its stream or pass its promise to run.waitUntil.`,
  other_tenant: `A call or an inner run names a different tenant than the run that it was made in, and would use that run's trace and budget. ${BIND}`,
};

/** Refuses a call that has left its run, on a strict rig or during a replay. Nothing was sent or run. */
export class StrayCallError extends Error {
  override readonly name = 'StrayCallError';
  readonly code = 'AGENTRIG_STRAY_CALL';
  readonly retryable = false;

  constructor(
    /** The call was in no run, was in a finished run, or named a different tenant than its run. */
    readonly reason: 'outside_run' | 'ended_run' | 'other_tenant',
    refusedBy: 'strict' | 'replay' = 'strict',
  ) {
    const why =
      refusedBy === 'strict'
        ? 'It was refused because the rig is strict.'
        : 'It was refused because it may belong to a replay. Record the run again once it is fixed.';
    super(`${STRAY_MESSAGES[reason]} ${why}`);
  }

  /** SDKs and frameworks wrap what we throw, so this searches the `cause` chain. */
  static find(error: unknown): StrayCallError | undefined {
    return findInCauses(error, 'AGENTRIG_STRAY_CALL');
  }
}

/** A replay that is under way. A stray call cannot say whether it is the replay's. */
export interface OpenReplay {
  /** The run that was recorded. */
  readonly runId: string;
  /** Stray calls were made while it was recorded. */
  readonly hadStrays: boolean;
  stop(error: StrayCallError): void;
}

/**
 * The open replays of all rigs, since a replay blocks live calls on every rig that its callback
 * uses.
 */
const replays = /* @__PURE__ */ new Map<OpenReplay, StrayCalls>();

/** Decides what becomes of one rig's stray calls. */
export class StrayCalls {
  readonly #isStrict: boolean;
  #count = 0;
  #areRunsInUse = false;
  /** A replay that fails at its first stray call leaves the others in their queue. */
  #followsStoppedReplay = false;

  constructor(isStrict = false) {
    this.#isStrict = isStrict;
  }

  /** Gives a function that tells whether there has been a stray call since. */
  beginRun(isReplay: boolean): () => boolean {
    const before = this.#count;
    this.#areRunsInUse = true;
    this.#followsStoppedReplay &&= isReplay;
    return () => this.#count > before;
  }

  /** Gives the function to call at the replay's end. */
  beginReplay(replay: OpenReplay): () => void {
    this.#areRunsInUse = true;
    replays.set(replay, this);
    return () => void replays.delete(replay);
  }

  /** Reports a stray call, and throws if it must not be made. `tracedAs` is its outermost run's id. */
  admit(reason: StrayReason, tracedAs: string, report: () => void): void {
    // A timer that the recorded run started carries that run along, so its calls were no strays then.
    const suspects = [...replays].filter(
      ([{ hadStrays, runId }, owner]) =>
        hadStrays || (owner === this && reason === 'ended_run' && runId === tracedAs),
    );
    this.#followsStoppedReplay ||= suspects.length > 0;
    if (reason === 'outside_run' && !this.#areRunsInUse && !this.#followsStoppedReplay) return;
    this.#count++;
    report();
    if (this.#followsStoppedReplay) {
      const error = new StrayCallError(reason, 'replay');
      for (const [replay] of suspects) replay.stop(error);
      throw error;
    }
    if (this.#isStrict) throw new StrayCallError(reason);
  }
}
