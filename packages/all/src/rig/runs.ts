import { CostTracker } from '@agentrig/cost';
import { PromptEstimates } from '@agentrig/cost/internal';
import type { TraceLine } from '@agentrig/trace';
import type { CallScope } from '@agentrig/trace/internal';
import { checkReplayOptions, checkRunOptions, checkWork } from './check-options.js';
import { mustStartOver, planDurableRun, planInnerRun, type RunPlan } from './durable/open-run.js';
import { chargeOnce } from './durable/steps.js';
import { readToEnd } from './lifetime/read-to-end.js';
import { newRun, offTheRecord, type RunEnvironment } from './new-run.js';
import { checkRecord } from './record-choice.js';
import { divertSpending } from './replay/divert-spending.js';
import { type Replay, withReport } from './replay/replay.js';
import { replayRun } from './replay/replay-run.js';
import { newReporter } from './reporter.js';
import type { RigEvent, RigOptions, RigReplayOptions, RunOptions } from './rig-options.js';
import type { RunWork } from './rig-run.js';
import { admitCall, currentRun, enterRun, newProgress, type Run } from './run.js';
import { type RigMembers, RunLifecycle, type StartedRun } from './run-lifecycle.js';
import { StrayCalls } from './stray-calls.js';

/** Starts one rig's runs, and tells which of them a call belongs to. */
export class Runs {
  /** What all runs have spent. */
  readonly cost: CostTracker;
  readonly #environment: RunEnvironment;
  readonly #options: RigOptions;
  readonly #rig: () => RigMembers;
  /** By each run's tracker, which the copies of a run share. */
  readonly #estimates = new WeakMap<CostTracker, PromptEstimates>();
  readonly #lifecycle: RunLifecycle;
  /** The calls of `rig.runs.recover` that are under way. */
  readonly #recoveries = new Set<Promise<unknown>>();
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
    this.#lifecycle = new RunLifecycle(this, rig, (run) => this.#estimates.delete(run.cost));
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
    // No caller is left to read a stream, and most streams do their work only while they are read.
    await result.then(readToEnd).finally(() => ended);
  }

  /** Makes `flush` wait for a recovery, since a timer usually starts it and nobody awaits it. */
  trackRecovery<Result>(recovery: Promise<Result>): Promise<Result> {
    this.#recoveries.add(recovery);
    return recovery.finally(() => this.#recoveries.delete(recovery));
  }

  /** Sends an event that belongs to no run of this process. */
  report(event: RigEvent): void {
    this.#environment.report(event, undefined);
  }

  /** Waits for the runs that have returned by now. One that returns later has a flush of its own. */
  async flush(): Promise<void> {
    // A run may itself be part of a recovery, which would then wait for itself.
    const isInRun = this.active?.progress.hasEnded === false;
    await Promise.allSettled([this.#lifecycle.flush(), ...(isInRun ? [] : this.#recoveries)]);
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
        this.#lifecycle.live(run, work, onReturn),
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
    return this.#lifecycle.start(options, work, environment);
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

  #start<Result>(plan: RunPlan, work: RunWork<Result>, outer?: Run): StartedRun<Result> {
    return this.#lifecycle.start(plan, work, this.#environment, outer);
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
