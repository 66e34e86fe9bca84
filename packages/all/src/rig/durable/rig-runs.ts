import type { RunDecision, RunInfo, RunStatus } from '@agentrig/trace';
import type { RunOptions } from '../rig-options.js';
import type { RunWork } from '../rig-run.js';

/** The durable runs in a rig's `state`, whichever process started them. */
export interface RigRuns<Context = unknown> {
  /** Reads one run. Returns `undefined` if that tenant has no such run. */
  get(id: string, owner?: RunOwner): Promise<RunInfo | undefined>;
  /** Lists runs, newest first. */
  list(options?: ListRunsOptions): Promise<{
    /** One page of the runs that match. */
    readonly runs: RunInfo[];
    /** Pass it as `cursor` to get the next page. It is `undefined` on the last. */
    readonly cursor: string | undefined;
  }>;
  /**
   * Approves or denies a call that a run is waiting for. This does not resume the run. It becomes
   * `ready` once nothing is left to decide. Returns `false` and changes nothing if there is no such
   * wait, or it has already been decided.
   *
   * @example
   * await rig.runs.decide('ticket-42', wait.id, { approved: false, reason: 'Too much.' }, { tenant });
   */
  decide(id: string, waitId: string, decision: RunDecision, owner?: RunOwner): Promise<boolean>;
  /**
   * Resumes every run that is `stalled` or `ready`, with its stored input, tenant and limits. All
   * processes may call it at once. Returns the runs that this call resumed, with their new status.
   * If `work` returns a stream, it is read to its end and its chunks are discarded.
   *
   * @example
   * setInterval(() => rig.runs.recover(handleTicket).catch(console.error), 10_000);
   */
  recover<Result, Input = unknown>(
    work: RunWork<Result, Input>,
    options?: RecoverRunsOptions<Context>,
  ): Promise<RunInfo[]>;
  /**
   * Ends a run permanently, and the process that is running it starts no further call. Returns
   * `false` if the run is done, canceled or unknown.
   */
  cancel(id: string, owner?: RunOwner): Promise<boolean>;
  /**
   * Deletes the runs that are `done`, `failed` or `canceled`, and returns how many. Using a deleted
   * run's id starts a new run. Deleting all of a tenant's runs, as below, also erases the arguments
   * and results of its `once` calls. The keys stay until they expire, so that nothing runs twice.
   *
   * @example
   * await rig.runs.prune({ tenant: 'acme', includeUnfinished: true });
   */
  prune(options?: PruneRunsOptions): Promise<number>;
}

/** Identifies a run together with its id. */
export interface RunOwner {
  /** The run's tenant. Omit it for a run that has none. */
  readonly tenant?: string | undefined;
}

/** Options of `rig.runs.list`. */
export interface ListRunsOptions {
  /** Only runs with this status. Default: any. */
  readonly status?: RunStatus | undefined;
  /** Only this tenant's runs. Default: every tenant's. */
  readonly tenant?: string | undefined;
  /** Only runs that have changed since then. A number is in milliseconds since 1970. */
  readonly since?: Date | number | undefined;
  /** The most runs to return. Default: 100. */
  readonly limit?: number | undefined;
  /** The `cursor` that came with the previous page. */
  readonly cursor?: string | undefined;
}

type ResumeOptions<Context> = Pick<
  RunOptions<Context>,
  'context' | 'budgetUsd' | 'budgets' | 'onChange' | 'record' | 'signal'
>;

/** Options of `rig.runs.recover`. */
export interface RecoverRunsOptions<Context = unknown> {
  /** How many runs resume at once. Default: 10. */
  readonly concurrency?: number | undefined;
  /** After this many crashes in a row with no progress, a run is marked as failed. Default: 5. */
  readonly maxCrashes?: number | undefined;
  /**
   * Supplies the options that a run does not store: `context`, `signal`, a `record` function, and
   * `budgets` outside the rig's state. A run that had such a budget is not resumed without it. A
   * missing context causes a warning, or a refusal on a strict rig.
   */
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
