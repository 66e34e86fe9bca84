import { CostTracker } from '@agentrig/cost';
import { PromptEstimates } from '@agentrig/cost/internal';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import { type TraceLine, Tracer, type TraceSink, type TraceSpan } from '@agentrig/trace';
import { Recorder } from '@agentrig/trace/replay';
import { captureContext } from './async-context.js';
import { checkPromise, checkReplayOptions, checkRunOptions, checkWork } from './check-options.js';
import { follow } from './lifetime/follow.js';
import { endingFor, Lifetime, OK, type RunEnding } from './lifetime/lifetime.js';
import { StreamWatch } from './lifetime/stream-watch.js';
import { noteTaker } from './notes.js';
import { replayRun } from './replay-run.js';
import { newReporter, type Report } from './reporter.js';
import type { RigRun, RunWork } from './rig.js';
import type { RigEvent, RigOptions, RigReplayOptions, RunOptions } from './rig-options.js';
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

/** Starts one rig's runs, and tells which of them a call belongs to. */
export class Runs {
  /** What all runs have spent. */
  readonly cost: CostTracker;
  readonly #environment: RunEnvironment;
  readonly #onEnd: (run: Run) => void;
  /** By each run's tracker, which the copies of a run share. */
  readonly #estimates = new WeakMap<CostTracker, PromptEstimates>();
  /** The ends of the runs that have returned and still go on. */
  readonly #lasting = new Set<Promise<void>>();
  #standIn: Run | undefined;

  constructor(options: RigOptions, onEnd: (run: Run) => void) {
    const { budgetUsd, budgets, warnAt, prices, trace, record, redact } = options;
    const report = newReporter(options.onEvent);
    const onEvent = (event: RigEvent): void => report(event, this.active);
    this.cost = new CostTracker({ budgetUsd, budgets, warnAt, prices, onEvent });
    this.#environment = { trace, record, redact, warnAt, cost: this.cost, report };
    this.#onEnd = onEnd;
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
    const opened = newRun(options, this.#environment, outer);
    const attributes = { tenant: opened.tenant, inner_run_id: outer && opened.id };
    const span = opened.tracer.startSpan('run', attributes);
    const lifetime = new Lifetime(opened.progress, (ending) => this.#end(run, span, ending, outer));
    const run = { ...opened, lifetime };
    try {
      return await span.run(() => this.#live(run, work));
    } finally {
      this.#outlast(lifetime.ended, lifetime.hasEnded ? undefined : outer);
    }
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

  /** Runs a tool. A replay serves its result, and makes none of its own calls. */
  async insideTool<Result>(run: Run, work: () => Promise<Result>): Promise<Result> {
    const inside = offTheRecord(run);
    const call = run.lifetime?.beginCall();
    try {
      return await enterRun(this, inside, work);
    } finally {
      inside.progress.hasEnded = true;
      call?.end();
    }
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
    const { id, scope, traceFile, cost, tracer } = run;
    return { id, scope, traceFile, cost, tracer, waitUntil: (work) => this.#waitUntil(run, work) };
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

  /** The one end of a run. If this throws, so does `rig.run` or the stream that it returned. */
  async #end(run: Run, span: TraceSpan, ending: RunEnding, outer: Run | undefined): Promise<void> {
    if (ending.status === 'ok') span.end();
    else if (ending.status === 'aborted') span.abort(ending.error);
    else span.fail(ending.error);
    if ('error' in ending && readProperty(ending.error, 'name') === 'AI_MissingToolResultsError') {
      run.report({ type: 'rig.missing_tool_results' });
    }
    this.#onEnd(run);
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
  return { ...run, ...noteTaker(undefined), tape: undefined, progress: newProgress() };
}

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
function newRun(options: RunOptions, environment: RunEnvironment, outer?: Run): Run {
  const { id = crypto.randomUUID(), budgetUsd, budgets, signal } = options;
  const { tenant = outer?.tenant, context = outer?.context } = options;
  const { warnAt } = environment;
  const report = (event: RigEvent): void => environment.report(event, run);
  const cost = (outer ?? environment).cost.child({ budgetUsd, budgets, warnAt, onEvent: report });
  const run: Run = {
    ...(outer ?? openRecords(id, environment)),
    id,
    // A run that is tried again under its id must not inherit the loop counts of the last try.
    scope: options.scope ?? `${id}#${crypto.randomUUID().slice(0, 8)}`,
    isScopePrivate: options.scope === undefined,
    tenant,
    context,
    signals: [...(outer?.signals ?? []), ...(signal ? [signal] : [])],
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
