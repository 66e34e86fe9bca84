// Makes a run from its options, its rig and the run around it.

import type { CostEvent, CostTracker } from '@agentrig/cost';
import { Tracer, type TraceSink } from '@agentrig/trace';
import { HeldRecording } from '@agentrig/trace/internal';
import { Recorder } from '@agentrig/trace/replay';
import type { RunPlan } from './durable/open-run.js';
import { newScope } from './durable/run-settings.js';
import { noteTaker } from './notes.js';
import { checkInnerRecord, recordModeFor } from './record-choice.js';
import type { Report } from './reporter.js';
import type { RecordMode, RigEvent, RigOptions, RunToRecord } from './rig-options.js';
import { newProgress, type Run } from './run.js';
import { RunReport } from './run-report.js';
import type { StrayCalls } from './stray-calls.js';
import { traceFileFor } from './trace-file.js';

/** What a rig's runs have in common. */
export interface RunEnvironment extends Pick<RigOptions, 'trace' | 'record' | 'redact' | 'warnAt'> {
  readonly cost: CostTracker;
  readonly report: Report;
  readonly strays: StrayCalls;
}

/** Where a run's calls are written down. An inner run shares it with the run around it. */
type Records = Pick<
  Run,
  | 'tracer'
  | 'traceFile'
  | 'tape'
  | 'heldRecording'
  | 'isReplay'
  | keyof ReturnType<typeof noteTaker>
>;

/** The tenant of each cost event. The run that spent hears of it before the runs around it do. */
const payers = new WeakMap<CostEvent, string | undefined>();

/** A run inside another is part of that one's trace, recording or replay, and budget. */
export function newRun(options: RunPlan, environment: RunEnvironment, outer?: Run): Run {
  const { id = crypto.randomUUID(), input, budgetUsd, signal } = options;
  // What a test really spends counts in the rig, and never against a customer's budget.
  const budgets = outer?.isReplay ? undefined : options.budgets;
  const {
    tenant = outer?.tenant,
    context = outer?.context,
    callScope = outer?.callScope,
  } = options;
  const { warnAt } = environment;
  const report = (event: RigEvent): void => environment.report(event, run);
  const cost = (outer ?? environment).cost.child({
    budgetUsd,
    budgets,
    warnAt,
    onEvent(event) {
      if (!payers.has(event)) payers.set(event, tenant);
      options.onCost?.(event, payers.get(event));
      report(event);
    },
  });
  const records = recordsFor({ id, tenant, input, context }, options.record, environment, outer);
  const run: Run = {
    ...records,
    attempt: new RunReport(cost, outer?.attempt),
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
    isResumed: options.isResumed ?? outer?.isResumed,
    callScope,
    cost,
    report,
    onStray: (reason) =>
      environment.strays.admit(reason, run.tracer.runId, () =>
        report({ type: 'rig.call_strayed', reason }),
      ),
    outer,
    progress: newProgress(),
    lifetime: undefined,
  };
  return run;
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

function recordsFor(
  run: RunToRecord,
  record: RigOptions['record'],
  environment: RunEnvironment,
  outer: Run | undefined,
): Records {
  const { id: runId, tenant } = run;
  const onProblem = (error: string): void =>
    environment.report({ type: 'rig.trace_failed', error, runId, tenant }, undefined);
  if (!outer) {
    const mode = recordModeFor(record ?? environment.record, run, onProblem);
    return openRecords(runId, mode, environment, onProblem);
  }
  if (record !== undefined && !outer.isReplay) {
    checkInnerRecord(recordModeFor(record, run, onProblem), outer, onProblem);
  }
  return outer;
}

function openRecords(
  runId: string,
  record: RecordMode,
  { trace = [], redact }: RunEnvironment,
  onProblem: (problem: string) => void,
): Records {
  const targets = [trace].flat().map((target) => targetFor(target, runId));
  const heldRecording = record === 'on-error' ? new HeldRecording(targets) : undefined;
  const tracer = new Tracer(heldRecording?.sinks ?? targets, {
    runId,
    redact,
    onError: ({ message }) => onProblem(message),
  });
  const tape = record ? new Recorder(tracer) : undefined;
  const traceFile = targets.find((target) => typeof target === 'string');
  return { tracer, traceFile, tape, heldRecording, isReplay: false, ...noteTaker(tape) };
}

/** A sink outlives each run, so a run may write to it but not close it. */
function targetFor(target: string | TraceSink, runId: string): string | TraceSink {
  if (typeof target === 'string') return traceFileFor(target, runId);
  return { write: target.write.bind(target), runInSpan: target.runInSpan?.bind(target) };
}
