import { captureContext } from '@agentrig/internal/capture-context';
import { readProperty } from '@agentrig/internal/unknown-values';
import { JournalError, RunCanceledError, type RunKey, type TraceSpan } from '@agentrig/trace';
import type { RunPlan } from './durable/open-run.js';
import { chargeOnce } from './durable/steps.js';
import { follow } from './lifetime/follow.js';
import { endingFor, Lifetime, OK, type RunEnding } from './lifetime/lifetime.js';
import { StreamWatch } from './lifetime/stream-watch.js';
import { newRun, type RunEnvironment } from './new-run.js';
import { noteInput, noteStrayCalls } from './notes.js';
import { QueueWatch } from './queue-watch.js';
import { keepRecording } from './record-choice.js';
import type { RunWork } from './rig-run.js';
import { enterRun, type LiveRun, type Run, untilReturned } from './run.js';
import { statusOf } from './run-report.js';
import { type ViewHost, viewOf, within } from './run-view.js';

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

export interface StartedRun<Result> {
  readonly result: Promise<Result>;
  /** Resolves once the run's end has been written, which may be after it has returned. */
  readonly ended: Promise<void>;
}

/** The parts of a rig that are built on its runs, and so only after them. */
export interface RigMembers extends Pick<ViewHost, 'fetch'> {
  readonly tools: RunTools;
}

/** What the runs belong to. Its identity tells them from another rig's. */
interface RunOwner extends Pick<ViewHost, 'insideTool'> {
  readonly active: Run | undefined;
}

/** Takes each run of a rig from its start to its end, which may come after it has returned. */
export class RunLifecycle {
  readonly #runs: RunOwner;
  readonly #rig: () => RigMembers;
  readonly #onEnd: (run: Run) => void;
  /** What is still going on of the runs that have returned. */
  readonly #lasting = new Set<Promise<void>>();
  readonly #queues = new QueueWatch();
  #waitingFlushes = 0;

  constructor(runs: RunOwner, rig: () => RigMembers, onEnd: (run: Run) => void) {
    this.#runs = runs;
    this.#rig = rig;
    this.#onEnd = onEnd;
  }

  start<Result>(
    plan: RunPlan,
    work: RunWork<Result>,
    environment: RunEnvironment,
    outer?: Run,
  ): StartedRun<Result> {
    const { run, span, onReturn } = this.#open(plan, outer, environment);
    const result = span
      .run(() => this.live(run, work, onReturn))
      .finally(() => this.#awaitEndOf(run));
    return { result, ended: run.lifetime.ended };
  }

  /** Calls `work` in the run, and settles as soon as that has, even if the run lasts longer. */
  async live<Result>(run: LiveRun, work: RunWork<Result>, onReturn?: () => void): Promise<Result> {
    const { lifetime } = run;
    const release = lifetime.hold();
    let result: Result;
    try {
      const inRun = enterRun(this.#runs, run, captureContext);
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

  /** Waits for the runs that have returned by now. */
  async flush(): Promise<void> {
    this.#waitingFlushes++;
    await Promise.all(this.#lasting);
    this.#waitingFlushes--;
  }

  /** It never sees the callback, since a queued response's hold keeps the run and these closures alive. */
  #open(plan: RunPlan, outer: Run | undefined, environment: RunEnvironment): OpenedRun {
    const opened = newRun(plan, environment, outer);
    plan.attach?.(opened);
    if (opened.durable) chargeOnce(opened.cost, () => within(opened, this.#runs.active));
    if (!outer) noteInput(opened);
    const hadStrays = environment.strays.beginRun(opened.isReplay);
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

  #viewHost(): ViewHost {
    const { fetch, tools } = this.#rig();
    return {
      fetch,
      gate: tools.gate,
      active: () => this.#runs.active,
      insideTool: (...call) => this.#runs.insideTool(...call),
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
    this.#onEnd(run);
    // A store that is down has been reported, and is sent the spending again later.
    await run.cost.flush().catch(() => {});
    if (!outer) await run.tracer.close();
    run.attempt?.finish(run, ending);
  }
}
