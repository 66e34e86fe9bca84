import type { CostTracker } from '@agentrig/cost';
import { Tracer, type TraceSink } from '@agentrig/trace';
import { Recorder } from '@agentrig/trace/replay';
import { noteTaker } from './notes.js';
import type { Report } from './reporter.js';
import type { RigEvent, RigOptions, RunOptions } from './rig-options.js';
import { newProgress, type Run } from './run.js';
import { traceFileFor } from './trace-file.js';

/** What a rig's runs have in common. */
export interface RunEnvironment extends Pick<RigOptions, 'trace' | 'record' | 'redact' | 'warnAt'> {
  readonly cost: CostTracker;
  readonly report: Report;
}

/** Where a run's calls are written down. An inner run shares it with the run around it. */
type Records = Pick<
  Run,
  'tracer' | 'traceFile' | 'tape' | 'isReplay' | 'onUnguardedTools' | 'onLateCall'
>;

/** A run inside another is part of that one's trace, recording or replay, and budget. */
export function newRun(options: RunOptions, environment: RunEnvironment, outer?: Run): Run {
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
