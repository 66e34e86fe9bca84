import type { BudgetStore, CostEvent, CostTrackerOptions, MeteringOptions } from '@agentrig/cost';
import type { GateEvent, GateOptions, GateStore } from '@agentrig/gate';
import type { RetryEvent, RetryPolicy } from '@agentrig/retry';
import type { SchemaEvent } from '@agentrig/schema';
import type { JournalStore, TracerOptions, TraceSink } from '@agentrig/trace';
import type { LoadRecordingOptions, ReplayOptions } from '@agentrig/trace/replay';

/** The stores that outlive a process, as `sqliteState` and `postgresState` give them. */
export interface RigState {
  /** The `once` keys, circuits and loop counts. */
  readonly gate: GateStore;
  /** The `store` for each `Budget` that should last, and be shared between processes. */
  readonly budgets: BudgetStore;
  /** Keeps durable runs. Without it, `durable: true` is refused. */
  readonly journal?: JournalStore | undefined;
}

/** `'on-error'` holds a recording in memory, and writes it if the run fails or has an unknown outcome. */
export type RecordMode = boolean | 'on-error';

/** What a `record` function is told of a run that is about to start. */
export interface RunToRecord<Context = unknown>
  extends Pick<RunOptions<Context>, 'tenant' | 'context' | 'input'> {
  /** The run's id, given or random. */
  readonly id: string;
}

/** Options of `createRig`. */
export interface RigOptions<Context = unknown>
  extends Pick<CostTrackerOptions, 'prices' | 'warnAt'> {
  /** Supplies the gate's store, unless `gate.store` is set. Default: this process's memory. */
  readonly state?: RigState | undefined;
  /** Refuses what agentrig cannot guard or count, in place of a warning. Default: `false`. */
  readonly strict?: boolean | undefined;
  /** For every model call. Default: three attempts, and five minutes' patience with a stalled stream. */
  readonly retry?: RetryPolicy | undefined;
  /** The most that all runs of this rig may spend together. Default: no limit. */
  readonly budgetUsd?: number | undefined;
  /** Further budgets that every call must fit, which may live in `state.budgets` or in Redis. */
  readonly budgets?: CostTrackerOptions['budgets'];
  /** How calls are estimated and priced. */
  readonly metering?: MeteringOptions | undefined;
  /**
   * A folder that gets `<run id>.jsonl` for each run, a `.jsonl` file or a sink that gets every run,
   * or several of these.
   */
  readonly trace?: string | TraceSink | readonly (string | TraceSink)[] | undefined;
  /**
   * Also writes prompts and results to the trace, which `replay` needs. A function decides for each
   * run, as in `() => Math.random() < 0.01 || 'on-error'`. Default: `false`.
   */
  readonly record?: RecordMode | ((run: RunToRecord<Context>) => RecordMode) | undefined;
  /** What the trace hides. Default: well-known key names and API key shapes. */
  readonly redact?: TracerOptions['redact'];
  /** `AgenticGate`'s options. Here `maxRepeats` defaults to 3 in each run. */
  readonly gate?: GateOptions<Context> | undefined;
  /** What `rig.fetch` sends requests with. Default: the global `fetch`. */
  readonly fetch?: typeof fetch | undefined;
  /** Hears every event. Without it, those that need attention go to `console.warn`. */
  readonly onEvent?: ((event: RigEvent) => unknown) | undefined;
}

/** What may differ from one model of a rig to the next. Each overrides the rig's own setting. */
export interface RigLayerOptions extends MeteringOptions {
  /** Merged over the rig's policy. A `Throttle` belongs here, since it serves one model. */
  readonly retry?: RetryPolicy | undefined;
}

/** Options of `rig.run`. */
export interface RunOptions<Context = unknown, Input = unknown> {
  /** Names the run and its trace file. Default: a random id. */
  readonly id?: string | undefined;
  /**
   * Keeps the run in the rig's `state`, so that the same call with the same `id` and `tenant` resumes
   * it after a crash or a pause, or gives its result again. Default: `false`.
   */
  readonly durable?: boolean | undefined;
  /** What the run is about, as `run.input`. A durable run stores it, so a resume may leave it out. */
  readonly input?: Input;
  /**
   * What a resumed run does if a call differs from its journal: `'fail'` with a `RunChangedError`,
   * or `'continue'` with the journaled replies in their order. Default: `'fail'`.
   */
  readonly onChange?: 'fail' | 'continue' | undefined;
  /** Whose data this is. `once` keys belong to one tenant. */
  readonly tenant?: string | undefined;
  /** Your own value, for the gate's policies and tools. */
  readonly context?: Context;
  /** The most that this run may spend. Default: no limit of its own. */
  readonly budgetUsd?: number | undefined;
  /** Further budgets that this run's calls must fit, such as its tenant's. */
  readonly budgets?: CostTrackerOptions['budgets'];
  /** Runs with the same scope share the breaker and the loop guard. Default: each has its own. */
  readonly scope?: string | undefined;
  /** Overrides the rig's option. Only the outermost run has a recording. */
  readonly record?: RigOptions<Context>['record'];
  /** Aborts the model calls and tool calls of the run, and of the runs inside it. */
  readonly signal?: AbortSignal | undefined;
}

/** Options of `rig.replay`. */
export interface RigReplayOptions<Context = unknown>
  extends ReplayOptions,
    Pick<LoadRecordingOptions, 'runId' | 'attempt'> {
  /** Tools that bypass the rig and are safe to really run, or that only carry structured output. */
  readonly allowTools?: readonly string[] | undefined;
  /** Tools that really run, under their policies and on a throwaway store. One with `once` is refused. */
  readonly liveTools?: readonly string[] | undefined;
  /** As `liveTools`, for tools that have `once`. Their effect happens again on every replay. */
  readonly liveOnceTools?: readonly string[] | undefined;
  /**
   * `'live'` runs schemas, `validate`, `once`, `needsApproval`, the breaker and the loop guard on a
   * throwaway store, with the recorded result in place of the tool. Default: `'recorded'`.
   */
  readonly policies?: 'recorded' | 'live' | undefined;
  /**
   * Really asks the models, and answers their tool calls from the recording. It needs `budgetUsd` or
   * a budget of the rig's. Default: `false`.
   */
  readonly liveModel?: boolean | undefined;
  /** The most that a live model, or one that a live tool asks, may spend. The rig's budgets hold too. */
  readonly budgetUsd?: number | undefined;
  /** The run's tenant, for live tools and policies. */
  readonly tenant?: string | undefined;
  /** The run's context, for live tools and policies. A recording does not hold it. */
  readonly context?: Context | undefined;
}

/** Every package's events and the rig's own, each with the id and tenant of its run if it has them. */
export type RigEvent = {
  readonly runId?: string | undefined;
  readonly tenant?: string | undefined;
} & (
  | CostEvent
  | GateEvent
  | RetryEvent
  | SchemaEvent
  | {
      /** A run's callback is about to be called. Each attempt of a durable run sends it, and no replay. */
      readonly type: 'run.started';
      /** Set for a run inside another. */
      readonly outerRunId?: string | undefined;
      /** Above 1 when a durable run is resumed. */
      readonly attempt: number;
    }
  | {
      /** The run has ended, with the stream that it returned, and its trace is written. */
      readonly type: 'run.finished';
      /** Set for a run inside another. */
      readonly outerRunId?: string | undefined;
      /** Above 1 when a durable run is resumed. */
      readonly attempt: number;
      /** A run that was aborted has failed. */
      readonly status: 'done' | 'failed' | 'paused' | 'canceled';
      /** The `code` or else the `name` of the error that it failed with. */
      readonly errorType?: string | undefined;
      readonly durationMs: number;
      /** What this attempt spent outside its inner runs, so the sum over all events is what was spent. */
      readonly costUsd: number;
      /** The same with its inner runs. */
      readonly totalCostUsd: number;
      /** The tools with a call that may or may not have had its effect, also in a run that is `done`. */
      readonly unknownOutcomes: readonly string[];
    }
  | {
      /** `gate.tools` has a policy for a name that no tool has. Sent once for each name. */
      readonly type: 'rig.unmatched_policy';
      readonly toolName: string;
    }
  | {
      /** A tool that has a policy was offered to a model without the rig. Sent once for each name. */
      readonly type: 'rig.unguarded_tool';
      readonly toolName: string;
    }
  | {
      /** A tool or a model is set up in a way that the rig cannot guard in full. Sent once for each. */
      readonly type: 'rig.guard_gap';
      /** The warning on the console says what to change. */
      readonly reason: 'approval_may_repeat' | 'agent_not_rigged' | 'errors_hidden' | 'own_retries';
      /** Absent if it is about a model. */
      readonly toolName?: string;
    }
  | {
      /** A run failed because the AI SDK refused a call without a result. Use `repairMessages`. */
      readonly type: 'rig.missing_tool_results';
    }
  | {
      /** A call is not in the run that made it, as happens behind a queue or a timer. */
      readonly type: 'rig.call_strayed';
      /** It is in no run, in one that has ended, or in one of another tenant than it names. */
      readonly reason: 'outside_run' | 'ended_run' | 'other_tenant';
    }
  | {
      /** A run called no model, and returned as another tenant's call ended, which may be its own. */
      readonly type: 'rig.queue_suspected';
    }
  | {
      /** A promise that was given to `run.waitUntil` rejected. */
      readonly type: 'rig.wait_until_failed';
      readonly error: string;
    }
  | {
      /** A durable run has stopped because its journal could not be written. */
      readonly type: 'rig.journal_failed';
      readonly error: string;
    }
  | {
      /** A run that `rig.runs.recover` took has failed, or could not be resumed. */
      readonly type: 'rig.recovery_failed';
      readonly error: string;
    }
  | {
      /** A durable run went on from a call of a guarded tool that its journal never had. */
      readonly type: 'rig.unjournaled_tool';
      readonly toolName: string;
    }
  | {
      /** `rig.runs.prune` has removed a tenant's runs, but the gate's store cannot erase its data. */
      readonly type: 'rig.tenant_not_erased';
    }
  | {
      /** A durable run that was started with a `context` is resumed without one. */
      readonly type: 'rig.missing_context';
    }
  | {
      /** A trace lost something. Sent once a run for each kind of problem. */
      readonly type: 'rig.trace_failed';
      readonly error: string;
    }
);
