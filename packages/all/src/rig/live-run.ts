import type { CostTracker } from '@agentrig/cost';
import { checkOptionNames } from '@agentrig/internal/check-option-names';
import { mustBe } from '@agentrig/internal/invalid-argument';
import { Tracer, type TraceSink } from '@agentrig/trace';
import { Recorder } from '@agentrig/trace/replay';
import { noteTaker } from './notes.js';
import type { Report } from './reporter.js';
import type { RigOptions, RunOptions } from './rig-options.js';
import { newProgress, type Run } from './run.js';
import { traceFileFor } from './trace-file.js';

/** What a rig's runs have in common. */
export interface RunEnvironment extends Pick<RigOptions, 'trace' | 'record' | 'redact' | 'warnAt'> {
  readonly cost: CostTracker;
  readonly report: Report;
  /** Called inside each run once its callback has settled. */
  onReturn(): void;
}

const RUN_OPTIONS = ['id', 'tenant', 'context', 'budgetUsd', 'budgets', 'scope', 'signal'];

/** A run inside another is part of that one's trace, recording and budget. */
export function newRun(options: RunOptions, environment: RunEnvironment, outer?: Run): Run {
  checkRunOptions(options);
  const { id = crypto.randomUUID(), budgetUsd, budgets } = options;
  // A run that is tried again under its id must not inherit the loop counts of the last try.
  const { scope = `${id}#${crypto.randomUUID().slice(0, 8)}` } = options;
  const { tenant = outer?.tenant, context = outer?.context, signal = outer?.signal } = options;
  const own = { id, scope, tenant, context, signal, progress: newProgress() };
  const limits = { budgetUsd, budgets, warnAt: environment.warnAt };
  if (outer) return { ...outer, ...own, cost: outer.cost.child(limits) };

  const cost = environment.cost.child({
    ...limits,
    onEvent: (event) => environment.report(event, { id, tracer }),
  });
  const targets = [environment.trace ?? []].flat().map((target) => targetFor(target, id));
  const tracer: Tracer = new Tracer(targets, {
    runId: id,
    redact: environment.redact,
    onError: ({ message }) =>
      environment.report({ type: 'rig.trace_failed', error: message, runId: id }, undefined),
  });
  const tape = environment.record ? new Recorder(tracer) : undefined;
  const traceFile = targets.find((target) => typeof target === 'string');
  return { ...own, cost, tracer, traceFile, tape, isReplay: false, ...noteTaker(tape) };
}

/** A sink outlives each run, so a run may write to it but not close it. */
function targetFor(target: string | TraceSink, runId: string): string | TraceSink {
  return typeof target === 'string'
    ? traceFileFor(target, runId)
    : { write: (line) => target.write(line) };
}

function checkRunOptions(options: RunOptions): void {
  checkOptionNames('rig.run', options, RUN_OPTIONS);
  for (const name of ['id', 'tenant', 'scope'] as const) {
    const value = options[name];
    if (value !== undefined && (typeof value !== 'string' || value === '')) {
      throw mustBe(name, 'a non-empty string', value);
    }
  }
}
