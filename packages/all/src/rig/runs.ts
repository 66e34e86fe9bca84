import { mustBe } from '@agentrig/internal/invalid-argument';
import type { TraceLine } from '@agentrig/trace';
import { currentRun, enterRun } from './current-run.js';
import { newRun, type RunEnvironment } from './live-run.js';
import { replayRun } from './replay-run.js';
import type { RigRun, RunWork } from './rig.js';
import type { RigReplayOptions, RunOptions } from './rig-options.js';
import { newProgress, type Run, untilReturned } from './run.js';

/** Starts one rig's runs, and tells which of them a call belongs to. */
export class Runs {
  readonly #environment: RunEnvironment;
  #standIn: Run | undefined;

  constructor(environment: RunEnvironment) {
    this.#environment = environment;
  }

  /** The run that the caller is part of, if any. */
  get active(): Run | undefined {
    return currentRun(this);
  }

  /** Calls outside any run share one trace, but no progress: one must not end another's work. */
  get current(): Run {
    return this.active ?? { ...(this.#standIn ?? this.#newStandIn()), progress: newProgress() };
  }

  async run<Result>(options: RunOptions, work: RunWork<Result> | undefined): Promise<Result> {
    checkWork(work);
    const { active } = this;
    // A queue or a timer that a finished run started still carries that run along.
    const outer = active?.isReplay || !active?.progress.hasReturned ? active : undefined;
    if (outer?.isReplay) return this.#enter(outer, work);
    const run = newRun(options, this.#environment, outer);
    try {
      const attributes = { tenant: run.tenant, inner_run_id: outer && run.id };
      return await run.tracer.span('run', attributes, () =>
        untilReturned(run, () => this.#enter(run, work)),
      );
    } finally {
      enterRun(this, run, this.#environment.onReturn);
      // A store that is down has been reported, and is sent the spending again later.
      await run.cost.flush().catch(() => {});
      if (!outer) await run.tracer.close();
    }
  }

  async replay<Result>(
    source: string | URL | readonly TraceLine[],
    work: RunWork<Result>,
    options: RigReplayOptions,
  ): Promise<Result> {
    checkWork(work);
    const { redact } = this.#environment;
    return replayRun(source, { redact, ...options }, (run) => this.#enter(run, work));
  }

  #enter<Result>(run: Run, work: RunWork<Result>): Result | PromiseLike<Result> {
    const { id, scope, traceFile, cost, tracer } = run;
    const view: RigRun = { id, scope, traceFile, cost, tracer };
    return enterRun(this, run, () => work(view));
  }

  #newStandIn(): Run {
    const run = newRun({ id: `no-run-${crypto.randomUUID()}` }, this.#environment);
    // A closed tracer goes on writing, but keeps no file open.
    void run.tracer.close();
    this.#standIn = run;
    return run;
  }
}

function checkWork<Work>(work: Work | undefined): asserts work is Work {
  if (typeof work !== 'function') throw mustBe('The callback', 'a function', work);
}
