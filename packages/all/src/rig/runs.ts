import { CostTracker } from '@agentrig/cost';
import { PromptEstimates } from '@agentrig/cost/internal';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  JournalError,
  RunCanceledError,
  type RunKey,
  RunPausedError,
  type TraceLine,
  Tracer,
  type TraceSink,
  type TraceSpan,
} from '@agentrig/trace';
import type { CallScope } from '@agentrig/trace/internal';
import { Recorder } from '@agentrig/trace/replay';
import { captureContext } from './async-context.js';
import { checkPromise, checkReplayOptions, checkRunOptions, checkWork } from './check-options.js';
import { planDurableRun, planInnerRun, type RunPlan } from './durable/open-run.js';
import { newScope } from './durable/run-settings.js';
import { chargeOnce, runStep } from './durable/steps.js';
import { follow } from './lifetime/follow.js';
import { endingFor, Lifetime, OK, type RunEnding } from './lifetime/lifetime.js';
import { StreamWatch } from './lifetime/stream-watch.js';
import { noteInput, noteTaker } from './notes.js';
import { replayRun } from './replay-run.js';
import { newReporter, type Report } from './reporter.js';
import type { RigEvent, RigOptions, RigReplayOptions, RunOptions } from './rig-options.js';
import type { RigRun, RunWork } from './rig-run.js';
import {
  admitCall,
  currentRun,
  enterRun,
  type LiveRun,
  newProgress,
  type Run,
  untilReturned,
} from './run.js';
import { traceFileFor } from './trace-file.js';

/** What the rig's gate does when a run ends. */
interface RunCleanup {
  /** `mayGoOn` is set for a durable run, or one inside it, that a later attempt may resume. */
  endRun(run: Run, mayGoOn: boolean): void;
  releaseKeys(run: RunKey): Promise<void>;
}

/** Starts one rig's runs, and tells which of them a call belongs to. */
export class Runs {
  /** What all runs have spent. */
  readonly cost: CostTracker;
  readonly #environment: RunEnvironment;
  readonly #options: RigOptions;
  readonly #tools: () => RunCleanup;
  /** By each run's tracker, which the copies of a run share. */
  readonly #estimates = new WeakMap<CostTracker, PromptEstimates>();
  /** The ends of the runs that have returned and still go on. */
  readonly #lasting = new Set<Promise<void>>();
  #standIn: Run | undefined;

  constructor(options: RigOptions, tools: () => RunCleanup) {
    const { budgetUsd, budgets, warnAt, prices, trace, record, redact } = options;
    const report = newReporter(options.onEvent);
    const onEvent = (event: RigEvent): void => report(event, this.active);
    this.cost = new CostTracker({ budgetUsd, budgets, warnAt, prices, onEvent });
    this.#environment = { trace, record, redact, warnAt, cost: this.cost, report };
    this.#options = options;
    this.#tools = tools;
  }

  /** The run that the caller is part of, if any. */
  get active(): Run | undefined {
    return currentRun(this);
  }

  /** Calls outside any run share one trace, but no progress: one must not end another's work. */
  get current(): Run {
    return this.active ?? { ...(this.#standIn ?? this.#newStandIn()), progress: newProgress() };
  }

  /** What is known of the size of a run's prompts. It is dropped when the run ends. */
  estimatesOf({ cost }: Run): PromptEstimates {
    const estimates = this.#estimates.get(cost) ?? new PromptEstimates();
    this.#estimates.set(cost, estimates);
    return estimates;
  }

  async run<Result>(
    first: RunOptions | RunWork<Result>,
    second?: RunWork<Result>,
  ): Promise<Result> {
    const [options, work] =
      typeof first === 'function' && second === undefined ? [{}, first] : [first, second];
    checkRunOptions(options);
    checkWork(work);
    const { active } = this;
    // A queue or a timer that a finished run started still carries that run along.
    const outer = active?.isReplay || !active?.progress.hasEnded ? active : undefined;
    if (outer) admitCall(outer);
    const plan = this.#planFor(options, outer);
    // Only a durable run waits before its callback is called.
    const { result } = this.#start(plan instanceof Promise ? await plan : plan, work, outer);
    return result;
  }

  /** Resumes a durable run if it is stalled or ready, and settles once it has ended. */
  async recover(
    options: RunOptions,
    work: RunWork<unknown>,
    onOpen: (crashes: number) => void,
  ): Promise<void> {
    checkRunOptions(options);
    const plan = await this.#planDurable(options, true);
    const { result, ended } = this.#start(plan, (run) => {
      onOpen(plan.callScope?.journal.crashes ?? 0);
      return work(run);
    });
    await result.finally(() => ended);
  }

  /** Sends an event that belongs to no run of this process. */
  report(event: RigEvent): void {
    this.#environment.report(event, undefined);
  }

  /** Waits for the runs that have returned by now. One that returns later has a flush of its own. */
  async flush(): Promise<void> {
    await Promise.all(this.#lasting);
    await this.cost.flush().catch(() => {});
  }

  async replay<Result>(
    source: string | URL | readonly TraceLine[],
    work: RunWork<Result>,
    options: RigReplayOptions,
  ): Promise<Result> {
    checkWork(work);
    checkReplayOptions(options);
    const { redact = this.#environment.redact } = options;
    const { report } = this.#environment;
    return replayRun(source, { ...options, redact }, report, (run, onReturn) =>
      this.#live(run, work, onReturn),
    );
  }

  /** Runs a tool or a step. A replay serves its result, and makes none of its own calls. */
  async insideTool<Result>(
    run: Run,
    work: () => Promise<Result>,
    callScope?: CallScope,
  ): Promise<Result> {
    const inside = { ...offTheRecord(run), callScope };
    const call = run.lifetime?.beginCall();
    try {
      return await enterRun(this, inside, work);
    } finally {
      inside.progress.hasEnded = true;
      call?.end();
    }
  }

  #planFor(options: RunOptions, outer: Run | undefined): RunPlan | Promise<RunPlan> {
    if (outer?.callScope) return planInnerRun(options, outer, outer.callScope);
    if (!options.durable || outer?.isReplay) return options;
    const { tenant = outer?.tenant, context = outer?.context } = options;
    return this.#planDurable({ ...options, tenant, context }, false);
  }

  #planDurable(options: RunOptions, isRecovery: boolean): Promise<RunPlan> {
    // A bad limit is refused before the run is taken.
    this.cost.child({ budgetUsd: options.budgetUsd, budgets: options.budgets });
    return planDurableRun(this.#options, options, isRecovery);
  }

  #start<Result>(
    plan: RunPlan,
    work: RunWork<Result>,
    outer?: Run,
  ): { result: Promise<Result>; ended: Promise<void> } {
    const opened = newRun(plan, this.#environment, outer);
    plan.attach?.(opened);
    if (opened.durable) chargeOnce(opened, () => this.#within(opened).callScope);
    if (!outer) noteInput(opened);
    const journal = plan.callScope?.journal;
    const span = opened.tracer.startSpan('run', {
      tenant: opened.tenant,
      inner_run_id: outer && opened.id,
      durable_attempt: journal?.stored.attempts,
    });
    const lifetime = new Lifetime(opened.progress, async (ending) => {
      try {
        await journal?.close('error' in ending ? ending : undefined);
      } catch (error) {
        const failure = JournalError.find(error);
        if (failure) run.report({ type: 'rig.journal_failed', error: failure.message });
        await this.#end(run, span, { status: 'error', error }, outer);
        throw error;
      }
      await this.#end(run, span, ending, outer);
    });
    const run = { ...opened, lifetime };
    const result = span
      .run(() => this.#live(run, work))
      .finally(() => this.#outlast(lifetime.ended, lifetime.hasEnded ? undefined : outer));
    return { result, ended: lifetime.ended };
  }

  /** The part of `run` that the calling code is in, such as one of its tools, or else `run` itself. */
  #within(run: Run): Run {
    const { active } = this;
    return active?.tracer === run.tracer && active.durable === run.durable ? active : run;
  }

  /** Calls `work` in the run, and settles as soon as that has, even if the run lasts longer. */
  async #live<Result>(run: LiveRun, work: RunWork<Result>, onReturn?: () => void): Promise<Result> {
    const { lifetime } = run;
    const release = lifetime.hold();
    let result: Result;
    try {
      const inRun = enterRun(this, run, captureContext);
      const returned = await untilReturned(run, () => inRun(() => work(this.#viewOf(run))));
      onReturn?.();
      result = (await follow(returned, () => new StreamWatch(lifetime, inRun))) as Result;
    } catch (error) {
      await release(endingFor(error));
      throw error;
    }
    await release(OK);
    return result;
  }

  #viewOf(run: LiveRun): RigRun {
    const { id, tenant, input, scope, traceFile, cost, tracer, durable } = run;
    return {
      id,
      tenant,
      input,
      scope,
      traceFile,
      cost,
      tracer,
      get isResumed() {
        // A callback that asks may go on from a checkpoint. One that never does must repeat every call.
        durable?.allowSkipping();
        return durable?.isResumed ?? false;
      },
      step: (name, work) => {
        const caller = this.#within(run);
        return runStep(caller, name, work, (step, inside) => this.insideTool(caller, step, inside));
      },
      waitUntil: (work) => this.#waitUntil(run, work),
    };
  }

  #waitUntil(run: LiveRun, work: PromiseLike<unknown>): void {
    checkPromise(work);
    const release = run.lifetime.hold();
    const failed = (error: unknown): RunEnding => {
      const ending = endingFor(error);
      if (ending.status === 'error') {
        run.report({ type: 'rig.wait_until_failed', error: describeThrown(error) });
      }
      return ending;
    };
    const settled = Promise.resolve(work)
      .then(() => OK, failed)
      .then(release);
    // Even if it comes too late to be a part of the run, a flush waits for it.
    this.#outlast(settled.catch(() => {}));
  }

  /** Makes `flush`, and the run around it if there is one, wait for something that a run left. */
  #outlast(ended: Promise<void>, outer?: Run): void {
    const release = outer?.lifetime?.hold();
    const waited = ended
      .then(() => release?.(OK))
      .catch(() => {})
      .finally(() => this.#lasting.delete(waited));
    this.#lasting.add(waited);
  }

  /** The one end of a run, after its journal has been closed. */
  async #end(run: Run, span: TraceSpan, ending: RunEnding, outer: Run | undefined): Promise<void> {
    if (ending.status === 'ok') span.end();
    else if (ending.status === 'aborted') span.abort(ending.error);
    else span.fail(RunPausedError.find(ending.error) ? PAUSE : ending.error);
    if ('error' in ending && readProperty(ending.error, 'name') === 'AI_MissingToolResultsError') {
      run.report({ type: 'rig.missing_tool_results' });
    }
    const { durable } = run;
    const mayGoOn =
      durable !== undefined && 'error' in ending && !RunCanceledError.find(ending.error);
    this.#tools().endRun(run, mayGoOn);
    const wasOwner = durable && durable !== outer?.durable && !durable.isFinished;
    if (wasOwner && !mayGoOn) await this.#tools().releaseKeys(durable.stored);
    this.#estimates.delete(run.cost);
    // A store that is down has been reported, and is sent the spending again later.
    await run.cost.flush().catch(() => {});
    if (!outer) await run.tracer.close();
  }

  #newStandIn(): Run {
    const run = newRun({ id: `no-run-${crypto.randomUUID()}` }, this.#environment);
    // A closed tracer goes on writing, but keeps no file open.
    void run.tracer.close();
    this.#standIn = run;
    return run;
  }
}

/** The run for calls that a replay will not make. They stay off the tape, and neither begin a turn nor end the run. */
export function offTheRecord(run: Run): Run {
  return {
    ...run,
    ...noteTaker(undefined),
    tape: undefined,
    callScope: undefined,
    progress: newProgress(),
  };
}

/** A span takes this for a framework's interrupt, which is no failure. */
const PAUSE = { is_bubble_up: true };

/** What a rig's runs have in common. */
interface RunEnvironment extends Pick<RigOptions, 'trace' | 'record' | 'redact' | 'warnAt'> {
  readonly cost: CostTracker;
  readonly report: Report;
}

/** Where a run's calls are written down. An inner run shares it with the run around it. */
type Records = Pick<
  Run,
  'tracer' | 'traceFile' | 'tape' | 'isReplay' | keyof ReturnType<typeof noteTaker>
>;

/** A run inside another is part of that one's trace, recording or replay, and budget. */
function newRun(options: RunPlan, environment: RunEnvironment, outer?: Run): Run {
  const { id = crypto.randomUUID(), input, budgetUsd, budgets, signal } = options;
  const {
    tenant = outer?.tenant,
    context = outer?.context,
    callScope = outer?.callScope,
  } = options;
  const { warnAt } = environment;
  const report = (event: RigEvent): void => environment.report(event, run);
  const cost = (outer ?? environment).cost.child({ budgetUsd, budgets, warnAt, onEvent: report });
  const run: Run = {
    ...(outer ?? openRecords(id, environment)),
    id,
    input,
    scope: options.scope ?? newScope(id),
    isScopePrivate: options.isScopePrivate ?? options.scope === undefined,
    tenant,
    context,
    signals: [...(outer?.signals ?? []), signal, options.callScope?.journal.signal].filter(
      (one) => one !== undefined,
    ),
    durable: callScope?.journal ?? outer?.durable,
    callScope,
    cost,
    report,
    progress: newProgress(),
    lifetime: undefined,
  };
  return run;
}

function openRecords(
  runId: string,
  { trace = [], record, redact, report }: RunEnvironment,
): Records {
  const targets = [trace].flat().map((target) => targetFor(target, runId));
  const tracer = new Tracer(targets, {
    runId,
    redact,
    onError: ({ message }) =>
      report({ type: 'rig.trace_failed', error: message, runId }, undefined),
  });
  const tape = record ? new Recorder(tracer) : undefined;
  const traceFile = targets.find((target) => typeof target === 'string');
  return { tracer, traceFile, tape, isReplay: false, ...noteTaker(tape) };
}

/** A sink outlives each run, so a run may write to it but not close it. */
function targetFor(target: string | TraceSink, runId: string): string | TraceSink {
  if (typeof target === 'string') return traceFileFor(target, runId);
  return { write: target.write.bind(target), runInSpan: target.runInSpan?.bind(target) };
}
