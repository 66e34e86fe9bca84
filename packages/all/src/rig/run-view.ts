// What a run's callback is given. Its members act on that run, whatever the async context.

import type { AgenticGate } from '@agentrig/gate';
import type { InContext } from '@agentrig/internal/capture-context';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { CallScope } from '@agentrig/trace/internal';
import { checkPromise } from './check-options.js';
import { runStep } from './durable/steps.js';
import { endingFor, type RunEnding } from './lifetime/lifetime.js';
import type { RigRun } from './rig-run.js';
import type { LiveRun, Run } from './run.js';
import { gateInRun } from './run-gate.js';

/** What a view needs of its rig. */
export interface ViewHost {
  readonly fetch: typeof fetch;
  readonly gate: AgenticGate;
  active(): Run | undefined;
  insideTool<Result>(run: Run, work: () => Promise<Result>, callScope?: CallScope): Promise<Result>;
  /** Has `rig.flush` wait for this. */
  outlast(ended: Promise<void>): void;
}

/** `atTopLevel` is the context that the run's callback starts in. */
export function viewOf(run: LiveRun, atTopLevel: InContext, host: ViewHost): RigRun {
  const { id, tenant, input, scope, traceFile, cost, tracer, durable } = run;
  // A call from one of the run's tools or spans stays there, or a replay would wait for it.
  const inRun: InContext = (work) => (isOpenPartOf(run, host.active()) ? work() : atTopLevel(work));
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
      durable?.past.allowSkipping();
      return run.isResumed ?? false;
    },
    step(name, work) {
      const caller = within(run, host.active());
      return runStep(caller, name, work, (step, inside) => host.insideTool(caller, step, inside));
    },
    fetch: (resource, init) => inRun(() => host.fetch(resource, init)),
    gate: gateInRun(host.gate, inRun),
    waitUntil(work) {
      checkPromise(work);
      host.outlast(holdUntil(run, work));
    },
  };
}

/** The part of `run` that the calling code is in, such as one of its tools, or else `run` itself. */
export function within(run: Run, active: Run | undefined): Run {
  return active?.tracer === run.tracer && active.durable === run.durable ? active : run;
}

function isOpenPartOf(run: Run, active: Run | undefined): boolean {
  if (!active || active.progress.hasEnded || active.tenant !== run.tenant) return false;
  let part: Run | undefined = active;
  while (part && part.lifetime !== run.lifetime) part = part.outer;
  return part !== undefined;
}

async function holdUntil(run: LiveRun, work: PromiseLike<unknown>): Promise<void> {
  const release = run.lifetime.hold('background');
  function report(error: unknown): void {
    // The error that the rig has ended the run with reaches the run's caller.
    if (endingFor(error).status === 'aborted' || run.progress.endedBy) return;
    run.report({ type: 'rig.wait_until_failed', error: describeThrown(error) });
  }
  let ending: RunEnding | undefined;
  try {
    await work;
  } catch (error) {
    report(error);
    ending = endingFor(error);
  }
  // A replay that has resolved has no other way to say that this work left out a recorded call.
  await release(ending).catch((error: unknown) => run.isReplay && !ending && report(error));
}
