import type { BudgetStore, CostEvent, CostTrackerOptions, MeteringOptions } from '@agentrig/cost';
import type { GateEvent, GateOptions, GateStore } from '@agentrig/gate';
import type { RetryEvent, RetryPolicy } from '@agentrig/retry';
import type { SchemaEvent } from '@agentrig/schema';
import type { JournalStore, TracerOptions, TraceSink } from '@agentrig/trace';
import type { LoadRecordingOptions, ReplayOptions } from '@agentrig/trace/replay';

/** The stores that outlive a process. `sqliteState` and `postgresState` return one. */
export interface RigState {
  /** The `once` keys, circuits and loop counts. */
  readonly gate: GateStore;
  /** The `store` for each `Budget` that should last, and be shared between processes. */
  readonly budgets: BudgetStore;
  /** Keeps durable runs. Without it, `durable: true` is refused. */
  readonly journal?: JournalStore | undefined;
}

/**
 * Whether a run is recorded. `'on-error'` holds the recording in memory, and writes it if the run
 * fails, is aborted or has a tool call with an unknown outcome. It is lost if the process is killed
 * or it exceeds 32 million characters. Spans and events are written either way.
 */
export type RecordMode = boolean | 'on-error';

/** The argument of a `record` function: the run that is about to start. */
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
  /**
   * Refuses what the rig cannot guard or count, instead of warning about it. A call without an
   * output limit then reserves the model's maximum. To relax the metering of one model, pass
   * `strict: false` in that model's options. Default: `false`.
   */
  readonly strict?: boolean | undefined;
  /**
   * The retry policy of every model call. Default: three attempts, and a stream counts as stalled
   * after five minutes of silence.
   */
  readonly retry?: RetryPolicy | undefined;
  /**
   * The most that all runs of this rig may spend together. It is counted in this process's memory.
   * Default: no limit.
   */
  readonly budgetUsd?: number | undefined;
  /** Further budgets that every call must fit, which may live in `state.budgets` or in Redis. */
  readonly budgets?: CostTrackerOptions['budgets'];
  /** How calls are estimated and priced. */
  readonly metering?: MeteringOptions | undefined;
  /**
   * Where traces go: a folder that gets `<run id>.jsonl` for each run, a `.jsonl` file or a sink
   * that gets every run, or a list of these. The rig never closes a sink. Calls outside any run
   * share one trace, whose id is `no-run-<random>`.
   */
  readonly trace?: string | TraceSink | readonly (string | TraceSink)[] | undefined;
  /**
   * Also writes prompts and results to the trace, which `replay` needs. A function decides for each
   * run, as in `() => Math.random() < 0.01 || 'on-error'`. If it throws, the run continues
   * unrecorded. Calls outside any run are recorded only under `true`. Default: `false`.
   */
  readonly record?: RecordMode | ((run: RunToRecord<Context>) => RecordMode) | undefined;
  /**
   * What the trace hides. `standIns({ key })` also replaces emails, phone numbers and card numbers.
   * A durable run's journal is never redacted. Default: well-known key names and API key shapes.
   */
  readonly redact?: TracerOptions['redact'];
  /**
   * The options of `AgenticGate`. In a run, `maxRepeats` defaults to 3. Outside a run, the circuit
   * breaker and the loop guard count a call only if it has a `scope` or you set `maxRepeats`.
   */
  readonly gate?: GateOptions<Context> | undefined;
  /** What `rig.fetch` sends requests with. Default: the global `fetch`. */
  readonly fetch?: typeof fetch | undefined;
  /**
   * Receives every event. Without a listener, the events that need attention go to `console.warn`.
   * Those that mean that a guard is not working are printed even with one.
   */
  readonly onEvent?: ((event: RigEvent) => unknown) | undefined;
}

/**
 * Options for one model, each of which overrides the rig's setting. A call that passes one rig
 * twice, as when a wrapped model's client also has `rig.fetch`, is retried and counted once, with
 * the outer options. If a middleware in between rewrites the user's latest message, it may be
 * treated as two calls.
 */
export interface RigLayerOptions extends MeteringOptions {
  /** Merged over the rig's policy. A `Throttle` belongs here, since it serves one model. */
  readonly retry?: RetryPolicy | undefined;
}

/** Options of `rig.run`. */
export interface RunOptions<Context = unknown, Input = unknown> {
  /**
   * Names the run and its trace file. Characters that are unsafe in a file name are percent-encoded
   * there, and an id that is used again appends to its file. Default: a random id.
   */
  readonly id?: string | undefined;
  /**
   * Saves the run in the rig's `state`. Calling `rig.run` again with the same `id` and `tenant`
   * then resumes it after a crash, a pause or a failure, or returns its result again.
   *
   * The callback starts from the top, and finished calls return their saved results. They are
   * matched by content, so parallel calls may come in any order. A stream that a crash cut off is
   * requested again. A saved failure is thrown again only if the run had continued after it.
   * Default: `false`.
   */
  readonly durable?: boolean | undefined;
  /** Becomes `run.input`. A durable run stores it, so you can omit it when you resume. */
  readonly input?: Input;
  /**
   * What a resumed run does if a call differs from its journal. `'fail'` throws `RunChangedError`.
   * `'continue'` gives a changed model call the next saved reply. It still fails if several
   * parallel model calls have changed, if the reply is in another provider's format, or if a tool
   * is called with other arguments under another call id. Default: `'fail'`.
   */
  readonly onChange?: 'fail' | 'continue' | undefined;
  /**
   * The customer that the run works for. Each tenant has its own `once` keys, circuits and durable
   * runs. Wrap jobs on a queue or a timer in `rig.bind`, or they may run under another tenant.
   */
  readonly tenant?: string | undefined;
  /** Any value that your policies and tools need. A durable run does not store it. */
  readonly context?: Context;
  /**
   * The most that this run may spend. For a durable run it covers all attempts, and a value that is
   * given on a resume replaces the stored one. Default: no limit of its own.
   */
  readonly budgetUsd?: number | undefined;
  /** Further budgets that this run's calls must fit, such as its tenant's. */
  readonly budgets?: CostTrackerOptions['budgets'];
  /** Runs with the same scope share the breaker and the loop guard. Default: each has its own. */
  readonly scope?: string | undefined;
  /**
   * Overrides the rig's `record`. The outermost run decides, so `false` inside a recorded run is
   * refused. A durable run stores this for later attempts, unless it is a function.
   */
  readonly record?: RigOptions<Context>['record'];
  /** Aborts the model calls and tool calls of the run, and of the runs inside it. */
  readonly signal?: AbortSignal | undefined;
}

/** Options of `rig.replay`. */
export interface RigReplayOptions<Context = unknown>
  extends ReplayOptions,
    Pick<LoadRecordingOptions, 'runId' | 'attempt'> {
  /**
   * Tools that bypass the rig and are safe to really run, or whose calls your code answers without
   * running them.
   */
  readonly allowTools?: readonly string[] | undefined;
  /**
   * Tools that really run, under their policies and on a throwaway store. Unless `match` is
   * `'order'`, the replay diverges if a new result changes the next prompt, if a call no longer
   * succeeds or fails as it did, or if a call is left out.
   *
   * A tool with `once` is refused here. One that needs approval runs only if the recorded run
   * approved the same call. One that calls a model needs `budgetUsd`, and any guarded tool that it
   * calls must be live too.
   */
  readonly liveTools?: readonly string[] | undefined;
  /** As `liveTools`, for tools that have `once`. Their effect happens again on every replay. */
  readonly liveOnceTools?: readonly string[] | undefined;
  /**
   * `'live'` runs schemas, `validate`, `once`, `needsApproval`, the breaker and the loop guard on a
   * throwaway store, with the recorded result in place of the tool. Default: `'recorded'`.
   *
   * - A call that now passes but has no recorded result diverges. So does one that is now refused,
   *   unless `match` is `'order'`.
   * - A call that needs approval is denied, unless the recorded run paused at that call.
   * - `approve`, `reconcile` and the gate's listeners are never called.
   * - A repeat or an open circuit that another run caused stays as recorded.
   * - `isHarmless` gets the recorded error, which has its name and fields but not its class.
   * - The AI SDK and Mastra check a Zod schema before the gate does, so a call that they refuse
   *   appears in `differences` as a `'missing_call'`.
   */
  readonly policies?: 'recorded' | 'live' | undefined;
  /**
   * Really calls the models, and answers their tool calls from the recording. It needs `budgetUsd`
   * or a budget on the rig, and its spending counts in the rig's budgets. Default: `false`.
   *
   * A tool call without a recorded result diverges, and the tool does not run. Steps still come
   * from the recording. A request is refused if it would add to a stored conversation, or offers a
   * hosted tool that may have side effects and is not in `retry.safeHostedTools`. If the last model
   * call fails, the replay rejects even if your agent catches the error.
   */
  readonly liveModel?: boolean | undefined;
  /** The most that a live model, or one that a live tool asks, may spend. The rig's budgets hold too. */
  readonly budgetUsd?: number | undefined;
  /**
   * Becomes `run.tenant`, which is otherwise `undefined` in a replay. If several tenants used the
   * run's id, it also chooses whose recording is replayed.
   */
  readonly tenant?: string | undefined;
  /** The run's context, for live tools and policies. A recording does not hold it. */
  readonly context?: Context | undefined;
}

/** Every package's events and the rig's own, each with the id and tenant of its run if it has them. */
export type RigEvent = {
  /** The id of the run that the event belongs to. Absent outside a run. */
  readonly runId?: string | undefined;
  /** The tenant of that run or call, if it has one. */
  readonly tenant?: string | undefined;
} & (
  | CostEvent
  | GateEvent
  | RetryEvent
  | SchemaEvent
  | {
      /** A run's callback is about to be called. Each attempt sends this, but a replay does not. */
      readonly type: 'run.started';
      /** Set for a run inside another. */
      readonly outerRunId?: string | undefined;
      /** Above 1 when a durable run is resumed. */
      readonly attempt: number;
    }
  | {
      /** The run and any stream that it returned have ended, and its trace is written. */
      readonly type: 'run.finished';
      /** Set for a run inside another. */
      readonly outerRunId?: string | undefined;
      /** Above 1 when a durable run is resumed. */
      readonly attempt: number;
      /** A run that was aborted has failed. */
      readonly status: 'done' | 'failed' | 'paused' | 'canceled';
      /** The `code` or else the `name` of the error that it failed with. */
      readonly errorType?: string | undefined;
      /** How long this attempt took. */
      readonly durationMs: number;
      /**
       * What this attempt spent without its inner runs. Summed over all events, each call counts
       * once.
       */
      readonly costUsd: number;
      /** What this attempt spent, including its inner runs. */
      readonly totalCostUsd: number;
      /** The tools that had a call with an unknown outcome. Such a run can still be `done`. */
      readonly unknownOutcomes: readonly string[];
    }
  | {
      /** `gate.tools` has a policy for a name that no tool has. Sent once for each name. */
      readonly type: 'rig.unmatched_policy';
      /** The key in `gate.tools` that matches no tool. */
      readonly toolName: string;
    }
  | {
      /** A tool that has a policy was offered to a model without the rig. Sent once for each name. */
      readonly type: 'rig.unguarded_tool';
      /** The tool whose policy does not hold. */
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
      /** The call is in no run, is in a finished run, or names a different tenant than its run. */
      readonly reason: 'outside_run' | 'ended_run' | 'other_tenant';
    }
  | {
      /**
       * A queue may have billed this run's call to another tenant. The run made no model call of
       * its own, and returned just as another tenant's call ended.
       */
      readonly type: 'rig.queue_suspected';
    }
  | {
      /** A promise that was given to `run.waitUntil` rejected. */
      readonly type: 'rig.wait_until_failed';
      /** The message of what it rejected with. */
      readonly error: string;
    }
  | {
      /** A durable run has stopped because its journal could not be written. */
      readonly type: 'rig.journal_failed';
      /** The message of the `JournalError`. */
      readonly error: string;
    }
  | {
      /** A run that `rig.runs.recover` took has failed, or could not be resumed. */
      readonly type: 'rig.recovery_failed';
      /** The message of what the run or its recovery threw. */
      readonly error: string;
    }
  | {
      /** A tool ran outside the rig in a durable run, so a resume would run it again. */
      readonly type: 'rig.unjournaled_tool';
      /** The tool that a resume would run again. */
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
      /** A sentence that says what was lost. */
      readonly error: string;
    }
);
