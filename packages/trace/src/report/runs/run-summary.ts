import type { RunKey, RunStatus } from '../../journal/store/journal-store.js';
import type { Spending } from './spending.js';

/**
 * The statuses of a durable run, and `unfinished` for a traced run whose end was never written: a
 * trace cannot tell one that is `running` from one that is `stalled`.
 */
export type SummaryStatus = RunStatus | 'unfinished';

/** Why a run failed. */
export interface RunFailure {
  /** What ended the run, in full. */
  readonly error: string;
  /** What failed underneath, without the ids and numbers that differ from run to run. */
  readonly cause: string;
}

/** One call of `rig.run`, or one `Tracer`. Times are in milliseconds since 1970. */
export interface RunAttempt extends Partial<RunFailure> {
  /** The `agentrig.attempt` of its records, or `''` if they have none. */
  readonly id: string;
  readonly status: SummaryStatus;
  /** Whether it went on from an earlier attempt's journal, and did not start over. */
  readonly isResume: boolean;
  /** `undefined` if none of its records has a time. */
  readonly startedAt: number | undefined;
  readonly durationMs: number;
  readonly costUsd: number;
  /** Where it was read. */
  readonly file: string | undefined;
}

/** A run with all its attempts and inner runs. Its status, error and cause are its last attempt's. */
export interface RunSummary extends RunKey, Spending, Partial<RunFailure> {
  readonly status: SummaryStatus;
  readonly startedAt: number | undefined;
  /** When it ended, paused or was last heard of. */
  readonly updatedAt: number | undefined;
  /** The time in its attempts, without the waits between them. */
  readonly durationMs: number;
  /** The oldest first. A pause is one with the status `paused`. */
  readonly attempts: readonly RunAttempt[];
  /** How often a model call was tried again, or went to a fallback. */
  readonly retries: number;
  /** The tools with a call that may or may not have had its effect. */
  readonly unknownOutcomes: readonly string[];
}

/** The failed runs that have one cause. */
export interface FailureGroup<Run> {
  readonly cause: string;
  /** In the order in which they were given. */
  readonly runs: readonly Run[];
}

/** The most common cause first. */
export function failuresByCause<Run extends Pick<RunSummary, 'status' | 'cause'>>(
  runs: Iterable<Run>,
): FailureGroup<Run>[] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    if (run.status !== 'failed') continue;
    const cause = run.cause ?? 'Unknown';
    const group = groups.get(cause) ?? [];
    group.push(run);
    groups.set(cause, group);
  }
  return Array.from(groups, ([cause, runs]) => ({ cause, runs })).sort(
    (a, b) => b.runs.length - a.runs.length || a.cause.localeCompare(b.cause),
  );
}
