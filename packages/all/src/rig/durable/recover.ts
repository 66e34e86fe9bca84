import { checkOptionNames } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import {
  RunBusyError,
  RunCanceledError,
  type RunKey,
  RunPausedError,
  type StoredRun,
} from '@agentrig/trace';
import { describeRun } from '@agentrig/trace/internal';
import type { RigEvent, RunOptions } from '../rig-options.js';
import type { RunWork } from '../rig-run.js';
import type { RecoverRunsOptions } from './rig-runs.js';

/** What recovery needs of a rig. */
export interface Recoverer {
  /** As `rig.run`, but only for a run that is stalled or ready, and settles once the run has ended. */
  resume(
    options: RunOptions,
    work: RunWork<unknown>,
    onOpen: (crashes: number) => void,
  ): Promise<void>;
  report(event: RigEvent): void;
}

const CONCURRENCY = 10;
const MAX_CRASHES = 5;

/** Resumes these runs, oldest first, and tells which of them this process got. */
export async function recoverRuns(
  rig: Recoverer,
  runs: readonly StoredRun[],
  work: RunWork<unknown>,
  { concurrency = CONCURRENCY, maxCrashes = MAX_CRASHES, optionsFor }: RecoverRunsOptions,
): Promise<RunKey[]> {
  const taken = new Set<RunKey>();

  async function recover(run: StoredRun): Promise<void> {
    const { id, tenant } = run;
    const own = (await optionsFor?.(describeRun(run))) ?? {};
    checkOptionNames('optionsFor', own, [
      'context',
      'budgetUsd',
      'budgets',
      'onChange',
      'record',
      'signal',
    ]);
    await rig.resume({ ...own, id, tenant, durable: true }, work, (crashes) => {
      taken.add(run);
      if (crashes < maxCrashes) return;
      throw new Error(
        `The run has crashed ${crashes} times in a row without getting further, so it is no longer recovered. Fix the cause, and continue it with rig.run.`,
      );
    });
  }

  const line = [...runs].sort((a, b) => a.createdAt - b.createdAt).values();
  async function worker(): Promise<void> {
    for (const run of line) {
      await recover(run).catch((error: unknown) => {
        // Another process has taken it, or it has stopped as it should.
        if ([RunBusyError, RunCanceledError, RunPausedError].some((type) => type.find(error)))
          return;
        rig.report({
          type: 'rig.recovery_failed',
          runId: run.id,
          tenant: run.tenant,
          error: describeThrown(error),
        });
      });
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, runs.length) }, worker));
  return [...taken];
}
