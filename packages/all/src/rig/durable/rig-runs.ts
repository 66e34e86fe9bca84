import type { RunDecision, RunInfo, RunStatus } from '@agentrig/trace';
import type { RunOptions } from '../rig-options.js';
import type { RunWork } from '../rig-run.js';

/** The durable runs in a rig's `state`, whichever process started them. */
export interface RigRuns<Context = unknown> {
  /** Gives `undefined` if that tenant has no such run. */
  get(id: string, owner?: RunOwner): Promise<RunInfo | undefined>;
  /** The newest first. `cursor` is `undefined` on the last page. */
  list(
    options?: ListRunsOptions,
  ): Promise<{ readonly runs: RunInfo[]; readonly cursor: string | undefined }>;
  /**
   * Approves or denies a call that a run waits for. The run is `ready` once it waits for nothing
   * more, and goes on when it is resumed. Gives `false` and changes nothing if there is no such wait,
   * or it has been decided already.
   *
   * @example
   * await rig.runs.decide('ticket-42', wait.id, { approved: false, reason: 'Too much.' }, { tenant });
   */
  decide(id: string, waitId: string, decision: RunDecision, owner?: RunOwner): Promise<boolean>;
  /**
   * Resumes every run that is `stalled` or `ready`, with its stored input, tenant and limits. Every
   * process may call it at once. It gives the runs that this call took, as they stand afterwards.
   *
   * @example
   * setInterval(() => rig.runs.recover(handleTicket).catch(console.error), 10_000);
   */
  recover<Result, Input = unknown>(
    work: RunWork<Result, Input>,
    options?: RecoverRunsOptions<Context>,
  ): Promise<RunInfo[]>;
  /** Ends a run for good. Its owner starts nothing more. Gives `false` if it is done, canceled or unknown. */
  cancel(id: string, owner?: RunOwner): Promise<boolean>;
  /**
   * Removes the runs that are `done`, `failed` or `canceled`, and gives their number. The id of a
   * removed run starts a new one. Removing all of a tenant's runs, as below, also erases the
   * arguments and results of its `once` calls.
   *
   * @example
   * await rig.runs.prune({ tenant: 'acme', includeUnfinished: true });
   */
  prune(options?: PruneRunsOptions): Promise<number>;
}

/** Whose run is meant. */
export interface RunOwner {
  /** Left out for a run that has none. */
  readonly tenant?: string | undefined;
}

/** Options of `rig.runs.list`. */
export interface ListRunsOptions {
  /** Default: any. */
  readonly status?: RunStatus | undefined;
  /** Default: the runs of every tenant. */
  readonly tenant?: string | undefined;
  /** Only runs that have changed since then. A number is in milliseconds since 1970. */
  readonly since?: Date | number | undefined;
  /** The most to give. Default: 100. */
  readonly limit?: number | undefined;
  /** From the page before. */
  readonly cursor?: string | undefined;
}

type ResumeOptions<Context> = Pick<
  RunOptions<Context>,
  'context' | 'budgetUsd' | 'budgets' | 'onChange' | 'record' | 'signal'
>;

/** Options of `rig.runs.recover`. */
export interface RecoverRunsOptions<Context = unknown> {
  /** How many runs go on at once. Default: 10. */
  readonly concurrency?: number | undefined;
  /** After this many crashes in a row with no progress, a run is marked as failed. Default: 5. */
  readonly maxCrashes?: number | undefined;
  /** Gives a run what is not stored with it: its `context`, and `budgets` outside the rig's state. */
  readonly optionsFor?:
    | ((run: RunInfo) => ResumeOptions<Context> | PromiseLike<ResumeOptions<Context>>)
    | undefined;
}

/** Options of `rig.runs.prune`. */
export interface PruneRunsOptions {
  /** Only runs that have not changed for this long. Default: 0. */
  readonly olderThanMs?: number | undefined;
  /** Only this tenant's runs. Leave it out for every tenant's: `undefined` is refused as a mistake. */
  readonly tenant?: string | undefined;
  /** Also removes runs that are running, stalled, paused or ready. Default: `false`. */
  readonly includeUnfinished?: boolean | undefined;
}
