import { CostTracker } from '@agentrig/cost';
import { PromptEstimates } from '@agentrig/cost/internal';
import { captureContext } from '@agentrig/internal/capture-context';
import { readProperty } from '@agentrig/internal/unknown-values';
import {
  JournalError,
  RunCanceledError,
  type RunKey,
  type TraceLine,
  type TraceSpan,
} from '@agentrig/trace';
import type { CallScope } from '@agentrig/trace/internal';
import { checkReplayOptions, checkRunOptions, checkWork } from './check-options.js';
import { mustStartOver, planDurableRun, planInnerRun, type RunPlan } from './durable/open-run.js';
import { chargeOnce } from './durable/steps.js';
import { follow } from './lifetime/follow.js';
import { endingFor, Lifetime, OK, type RunEnding } from './lifetime/lifetime.js';
import { StreamWatch } from './lifetime/stream-watch.js';
import { newRun, offTheRecord, type RunEnvironment } from './new-run.js';
import { noteInput, noteStrayCalls } from './notes.js';
import { QueueWatch } from './queue-watch.js';
import { checkRecord, keepRecording } from './record-choice.js';
import { divertSpending } from './replay/divert-spending.js';
import { type Replay, withReport } from './replay/replay.js';
import { replayRun } from './replay/replay-run.js';
import { newReporter } from './reporter.js';
import type { RigEvent, RigOptions, RigReplayOptions, RunOptions } from './rig-options.js';
import type { RunWork } from './rig-run.js';
import {
  admitCall,
  currentRun,
  enterRun,
  type LiveRun,
  newProgress,
  type Run,
  untilReturned,
} from './run.js';
import { statusOf } from './run-report.js';
import { type ViewHost, viewOf, within } from './run-view.js';
import { StrayCalls } from './stray-calls.js';

/** The rig's gate, and what it does when a run ends. */
interface RunTools extends Pick<ViewHost, 'gate'> {
  /** `mayGoOn` is set for a durable run, or one inside it, that a later attempt may resume. */
  endRun(run: Run, mayGoOn: boolean): void;
  releaseKeys(run: RunKey): Promise<void>;
  readonly watch: { knows(name: string): boolean };
}

interface OpenedRun {
  readonly run: LiveRun;
  readonly span: TraceSpan;
  /** Called once its callback has returned. */
  onReturn(): void;
}

interface StartedRun<Result> {
  readonly result: Promise<Result>;
  /** Resolves once the run's end has been written, which may be after it has returned. */
  readonly ended: Promise<void>;
}

/** The parts of a rig that are built on its runs, and so only after them. */
interface RigMembers extends Pick<ViewHost, 'fetch'> {
  readonly tools: RunTools;
}

/** Starts one rig's runs, and tells which of them a call belongs to. */
export class Runs {
  /** What all runs have spent. */
  readonly cost: CostTracker;
  readonly #environment: RunEnvironment;
  readonly #options: RigOptions;
  readonly #rig: () => RigMembers;
  /** By each run's tracker, which the copies of a run share. */
  readonly #estimates = new WeakMap<CostTracker, PromptEstimates>();
  /** What is still going on of the runs that have returned. */
  readonly #lasting = new Set<Promise<void>>();
  readonly #queues = new QueueWatch();
  #waitingFlushes = 0;
  #standIn: Run | undefined;

  constructor(options: RigOptions, rig: () => RigMembers) {
    const { budgetUsd, budgets, warnAt, prices, trace, record, redact } = options;
    const report = newReporter(options.onEvent);
    const onEvent = (event: RigEvent): void => report(event, this.active);
    this.cost = new CostTracker({ budgetUsd, budgets, warnAt, prices, onEvent });
    if (options.state?.journal) chargeOnce(this.cost, () => this.active);
    divertSpending(this.cost, () => (this.active?.isReplay ? this.active.cost : undefined));
    const strays = new StrayCalls(options.strict);
    this.#environment = { trace, record, redact, warnAt, cost: this.cost, report, strays };
    this.#options = options;
    this.#rig = rig;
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
    checkRecord(options.record, this.#options.trace);
    checkWork(work);
    const { active } = this;
    // A queue or a timer that a finished run started still carries that run along.
    const outer = active?.isReplay || !active?.progress.hasEnded ? active : undefined;
    if (outer) admitCall(outer, options.tenant);
    if (outer?.callScope) {
      return this.#start(planInnerRun(options, outer, outer.callScope), work, outer).result;
    }
    if (!options.durable || outer?.isReplay) return this.#start(options, work, outer).result;
    const { tenant = outer?.tenant, context = outer?.context } = options;
    const own = { ...options, tenant, context };
    const started = await this.#attempt(own, await this.#plan(own, false), work, outer);
    return started.result;
  }

  /** Resumes a durable run if it is stalled or ready, and settles once it has ended. */
  async recover(
    options: RunOptions,
    work: RunWork<unknown>,
    onOpen: (crashes: number) => void,
  ): Promise<void> {
    checkRunOptions(options);
    checkRecord(options.record, this.#options.trace);
    const plan = await this.#plan(options, true);
    const { result, ended } = await this.#attempt(options, plan, (run) => {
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
    this.#waitingFlushes++;
    await Promise.all(this.#lasting);
    this.#waitingFlushes--;
    await this.cost.flush().catch(() => {});
  }

  replay<Result>(
    source: string | URL | readonly TraceLine[],
    work: RunWork<Result>,
    options: RigReplayOptions,
  ): Replay<Result> {
    return withReport(async (onReport) => {
      checkWork(work);
      checkReplayOptions(options);
      const { redact = this.#environment.redact } = options;
      const { budgetUsd, budgets = [], prices } = this.#options;
      const environment = {
        ...this.#environment,
        prices,
        hasBudget: [budgetUsd, ...budgets.map(({ limitUsd }) => limitUsd)].some(Number.isFinite),
        knowsTool: (name: string) => this.#rig().tools.watch.knows(name),
      };
      return replayRun(source, { ...options, redact }, environment, onReport, (run, onReturn) =>
        this.#live(run, work, onReturn),
      );
    });
  }

  /** Starts a run that is recorded to `trace` alone, whatever the rig records. */
  record<Result>(
    options: RunOptions,
    work: RunWork<Result>,
    { trace, redact = this.#environment.redact }: Pick<RigOptions, 'trace' | 'redact'>,
  ): StartedRun<Result> {
    checkRunOptions(options);
    const environment = { ...this.#environment, trace, redact, record: true };
    return this.#start(options, work, undefined, environment);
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

  /** Starts an attempt at a durable run, and another if that has no checkpoint to go on from. */
  async #attempt<Result>(
    options: RunOptions,
    plan: RunPlan,
    work: RunWork<Result>,
    outer?: Run,
  ): Promise<StartedRun<Result>> {
    const started = this.#start(plan, work, outer);
    const [outcome] = await Promise.allSettled([started.result]);
    if (outcome.status === 'fulfilled' || !mustStartOver(plan, outcome.reason)) return started;
    await started.ended;
    return this.#start({ ...(await this.#plan(options, false)), isResumed: false }, work, outer);
  }

  #plan(options: RunOptions, isRecovery: boolean): Promise<RunPlan> {
    // A bad limit is refused before the run is taken.
    this.cost.child({ budgetUsd: options.budgetUsd, budgets: options.budgets });
    return planDurableRun(this.#options, options, isRecovery);
  }

  #start<Result>(
    plan: RunPlan,
    work: RunWork<Result>,
    outer?: Run,
    environment = this.#environment,
  ): StartedRun<Result> {
    const { run, span, onReturn } = this.#open(plan, outer, environment);
    const result = span
      .run(() => this.#live(run, work, onReturn))
      .finally(() => this.#awaitEndOf(run));
    return { result, ended: run.lifetime.ended };
  }

  /** It never sees the callback, since a queued response's hold keeps the run and these closures alive. */
  #open(plan: RunPlan, outer: Run | undefined, environment: RunEnvironment): OpenedRun {
    const opened = newRun(plan, environment, outer);
    plan.attach?.(opened);
    if (opened.durable) chargeOnce(opened.cost, () => within(opened, this.active));
    if (!outer) noteInput(opened);
    const hadStrays = this.#environment.strays.beginRun(opened.isReplay);
    const journal = plan.callScope?.journal;
    const span = opened.tracer.startSpan('run', {
      tenant: opened.tenant,
      inner_run_id: outer && opened.id,
      durable_attempt: journal?.stored.attempts,
    });
    const lifetime = new Lifetime(opened.progress, async (ending) => {
      if (!outer && hadStrays()) noteStrayCalls(run);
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
    const { tenant } = opened;
    const ownWatch = outer || tenant === undefined ? undefined : this.#queues.watch(tenant);
    const run = { ...opened, lifetime, queueWatch: ownWatch ?? outer?.queueWatch };
    function onReturn(): void {
      if (ownWatch?.hasWaitedForOther()) run.report({ type: 'rig.queue_suspected' });
    }
    run.attempt?.start(run);
    return { run, span, onReturn };
  }

  /** Calls `work` in the run, and settles as soon as that has, even if the run lasts longer. */
  async #live<Result>(run: LiveRun, work: RunWork<Result>, onReturn?: () => void): Promise<Result> {
    const { lifetime } = run;
    const release = lifetime.hold();
    let result: Result;
    try {
      const inRun = enterRun(this, run, captureContext);
      const view = viewOf(run, inRun, this.#viewHost());
      const returned = await untilReturned(run, () => inRun(() => work(view)));
      onReturn?.();
      const isHurried = (): boolean =>
        this.#waitingFlushes > 0 || run.signals.some(({ aborted }) => aborted);
      const startWatch = (): StreamWatch => new StreamWatch(lifetime, inRun, isHurried);
      result = (await inRun(() => follow(returned, startWatch))) as Result;
    } catch (error) {
      await release(endingFor(error));
      throw error;
    }
    // A callback that pipes a stream to a response returns nothing, whatever became of the stream.
    // A durable run that is done could never be continued, so its result is no proof either.
    await release(result === undefined || run.durable ? undefined : OK);
    return result;
  }

  #viewHost(): ViewHost {
    const { fetch, tools } = this.#rig();
    return {
      fetch,
      gate: tools.gate,
      active: () => this.active,
      insideTool: (...call) => this.insideTool(...call),
      outlast: (ended) => this.#outlast(ended),
    };
  }

  /** The run around it waits for a run's end, and `flush` also for the calls that outlast that. */
  #awaitEndOf({ lifetime, outer }: LiveRun): void {
    const release = lifetime.hasEnded ? undefined : outer?.lifetime?.hold('background');
    if (release) this.#outlast(lifetime.ended.then(() => release(OK)));
    this.#outlast(lifetime.ended.then(() => lifetime.afterCalls()));
  }

  /** Makes `flush` wait for something that a run left. */
  #outlast(work: Promise<void>): void {
    const waited = work.catch(() => {}).finally(() => this.#lasting.delete(waited));
    this.#lasting.add(waited);
  }

  /** The one end of a run, after its journal has been closed. */
  async #end(run: Run, span: TraceSpan, ending: RunEnding, outer: Run | undefined): Promise<void> {
    const unknownOutcomes = run.attempt?.unknownOutcomes ?? [];
    if (!outer && (statusOf(ending) === 'failed' || unknownOutcomes.length > 0)) keepRecording(run);
    if (unknownOutcomes.length > 0) span.set({ unknown_outcomes: unknownOutcomes });
    if (ending.status === 'ok') span.end();
    else if (ending.status === 'aborted') span.abort(ending.error);
    else span.fail(ending.error);
    if (!outer) run.heldRecording?.drop();
    if ('error' in ending && readProperty(ending.error, 'name') === 'AI_MissingToolResultsError') {
      run.report({ type: 'rig.missing_tool_results' });
    }
    const { durable } = run;
    const mayGoOn =
      durable !== undefined && 'error' in ending && !RunCanceledError.find(ending.error);
    this.#rig().tools.endRun(run, mayGoOn);
    const wasOwner = durable && durable !== outer?.durable && !durable.isFinished;
    if (wasOwner && !mayGoOn) await this.#rig().tools.releaseKeys(durable.stored);
    this.#estimates.delete(run.cost);
    // A store that is down has been reported, and is sent the spending again later.
    await run.cost.flush().catch(() => {});
    if (!outer) await run.tracer.close();
    run.attempt?.finish(run, ending);
  }

  #newStandIn(): Run {
    // It has no end that could fail, and stands for no run that could be sampled.
    const record = this.#environment.record === true;
    const run = newRun({ id: `no-run-${crypto.randomUUID()}`, record }, this.#environment);
    // A closed tracer goes on writing, but keeps no file open.
    void run.tracer.close();
    this.#standIn = run;
    return run;
  }
}
