import { ATTEMPT, type TraceRecord } from '../../format.js';
import type { RunKey } from '../../journal/store/journal-store.js';
import { elapsedMs } from '../span-tree.js';
import { cameFrom, describeFailure, type FailedCall } from './failure-cause.js';
import type { RunAttempt, RunFailure, SummaryStatus } from './run-summary.js';

/** What the records of one attempt say of it, apart from what it spent. */
export interface ReadAttempt extends Omit<RunAttempt, 'costUsd'> {
  readonly run: RunKey;
  readonly retries: number;
  readonly unknownOutcomes: readonly string[];
}

/** Enough for the calls that may fail side by side just before a run does. */
const MAX_FAILED_CALLS = 8;
const ABORTED = {
  name: 'AbortError',
  message: 'The run was aborted, or its stream was abandoned.',
};
const UNEXPLAINED = { name: 'Error', message: 'The trace does not say why.' };
const NONE: readonly string[] = [];

/** Follows one attempt's records, and keeps none of them. A span must come after what it contains. */
export class AttemptReader {
  readonly #id: string;
  readonly #runId: string;
  readonly #file: string | undefined;
  #tenant: string | undefined;
  #startedAt = Number.POSITIVE_INFINITY;
  #endedAt = Number.NEGATIVE_INFINITY;
  #retries = 0;
  #isResume = false;
  #unknownOutcomes = NONE;
  #failedCalls: FailedCall[] = [];
  /** A rig writes a span around each run, which says how it ended. A bare `Tracer` writes none. */
  #hasRunSpan = false;
  #ending: { status: SummaryStatus; spanName?: string; failure?: RunFailure } = { status: 'done' };

  constructor(first: TraceRecord, file: string | undefined) {
    this.#id = textOf(first[ATTEMPT]) ?? '';
    this.#runId = first.run_id;
    this.#file = file;
  }

  add(record: TraceRecord): void {
    const at = Date.parse(record.ts);
    if (!Number.isNaN(at)) {
      this.#startedAt = Math.min(this.#startedAt, at);
      this.#endedAt = Math.max(this.#endedAt, at + elapsedMs(record));
    }
    if (!this.#hasRunSpan) this.#tenant ??= textOf(record.tenant);
    if (record.type === 'span') this.#addSpan(record);
    else this.#addEvent(record);
  }

  finish(): ReadAttempt {
    const hasTimes = Number.isFinite(this.#startedAt);
    return {
      id: this.#id,
      run: { id: this.#runId, tenant: this.#tenant },
      status: this.#ending.status,
      ...this.#ending.failure,
      isResume: this.#isResume,
      startedAt: hasTimes ? this.#startedAt : undefined,
      durationMs: hasTimes ? Math.round(this.#endedAt - this.#startedAt) : 0,
      retries: this.#retries,
      unknownOutcomes: this.#unknownOutcomes,
      file: this.#file,
    };
  }

  #addEvent(event: TraceRecord): void {
    const tool = textOf(event.tool_name);
    switch (event.name) {
      case 'retry.scheduled':
      case 'retry.fallback':
        this.#retries++;
        break;
      case 'gate.outcome_unknown':
        this.#noteUnknown(tool);
        break;
      // Release 0.1.0 wrote only these.
      case 'gate.failed':
      case 'gate.refused':
        if (event.reason === 'outcome-unknown') this.#noteUnknown(tool);
        break;
    }
  }

  #addSpan(span: TraceRecord): void {
    const isTopLevel = span.parent_id === undefined;
    if (span.reason === 'outcome-unknown') this.#noteUnknown(textOf(span.tool));
    if (isTopLevel && span.name === 'run' && span.inner_run_id === undefined) {
      this.#endRun(span);
      return;
    }
    if (this.#hasRunSpan) return;
    this.#noteFailure(span);
    if (isTopLevel) this.#endTopLevelSpan(span);
  }

  #endRun(span: TraceRecord): void {
    this.#hasRunSpan = true;
    this.#tenant = textOf(span.tenant);
    this.#isResume = Number(span.durable_attempt) > 1;
    this.#ending = this.#endingOf(span);
    this.#failedCalls = [];
  }

  /** A failure stands until the same work succeeds, or a model has answered after it. */
  #endTopLevelSpan(span: TraceRecord): void {
    const { status, spanName } = this.#ending;
    if (status === 'unfinished') return;
    const recovers = span.name === spanName || span.name === 'llm_call' || status !== 'failed';
    if (span.status !== 'ok' || recovers) this.#ending = this.#endingOf(span);
  }

  #endingOf({ name: spanName, status, error }: TraceRecord) {
    if (status === 'unfinished') return { status } as const;
    if (status === 'interrupted') return { status: 'paused' } as const;
    if (status !== 'error' && status !== 'aborted') return { status: 'done' } as const;
    if (error?.code === 'AGENTRIG_RUN_CANCELED') return { status: 'canceled' } as const;
    const failure = describeFailure(
      error ?? (status === 'aborted' ? ABORTED : UNEXPLAINED),
      status === 'aborted' ? [] : this.#failedCalls,
      { id: this.#runId, tenant: this.#tenant },
    );
    return { status: 'failed', spanName, failure } as const;
  }

  #noteFailure(span: TraceRecord): void {
    const source = sourceOf(span);
    if (span.status !== 'error' || !span.error || source === undefined) return;
    const { stack: _stack, ...error } = span.error;
    // A tool or a step that passes on the error of a call inside it is not where that arose.
    const isPassedOn =
      span.model === undefined && this.#failedCalls.some((call) => cameFrom(error, call.error));
    if (isPassedOn) return;
    this.#failedCalls = [...this.#failedCalls.slice(1 - MAX_FAILED_CALLS), { source, error }];
  }

  #noteUnknown(tool = '(unnamed)'): void {
    if (this.#unknownOutcomes.includes(tool)) return;
    this.#unknownOutcomes = [...this.#unknownOutcomes, tool];
  }
}

function sourceOf({ model, tool, step }: TraceRecord): string | undefined {
  if (typeof tool === 'string') return `tool ${tool}`;
  return typeof step === 'string' ? `step ${step}` : textOf(model);
}

/** An application's own spans may give a tenant as a number. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}
