import type { CallTape } from '@agentrig/trace/replay';
import type { RigRun } from './rig.js';
import type { RigEvent, RunOptions } from './rig-options.js';

/** A run as the rig's layers and its gate see it. */
export interface Run extends RigRun, Pick<RunOptions, 'tenant' | 'context'> {
  /** Its own signal, and those of the runs around it. */
  readonly signals: readonly AbortSignal[];
  /** No other run can name its scope, so the gate may forget that at its end. */
  readonly isScopePrivate: boolean;
  readonly isReplay: boolean;
  /** Records the run's calls, or replays them. */
  readonly tape: CallTape | undefined;
  readonly progress: RunProgress;
  /** Sends an event to the run's trace and to the rig's listener. */
  report(event: RigEvent): void;
  /** Hears of the tools that a model calls and that do not go through the rig. It may throw. */
  onUnguardedTools(names: readonly string[]): void;
  /** Hears of each call that starts after the callback has returned. */
  onLateCall(): void;
}

interface RunProgress {
  /** Names the latest model call, since the tool calls that follow it are one turn. */
  turn?: string;
  hasReturned: boolean;
  /** Refuses every further call and rejects the run, even if a framework has swallowed it. */
  endedBy?: Error;
}

export function newProgress(): RunProgress {
  return { hasReturned: false };
}

/** Every model call and tool call of a run starts here. */
export function admitCall(run: Run): void {
  if (run.progress.endedBy) throw run.progress.endedBy;
  if (run.progress.hasReturned) run.onLateCall();
}

/** Settles as `work` does, unless the rig has ended the run. */
export async function untilReturned<Result>(
  run: Run,
  work: () => Result | PromiseLike<Result>,
): Promise<Result> {
  const { progress } = run;
  try {
    const result = await work();
    if (!progress.endedBy) return result;
  } catch (error) {
    if (!progress.endedBy) throw error;
  } finally {
    progress.hasReturned = true;
  }
  throw progress.endedBy;
}
