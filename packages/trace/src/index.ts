export { TraceFileError, TraceWriteError } from './errors.js';
export type {
  TraceAttributes,
  TracedError,
  TraceLine,
  TraceRecord,
  TraceStatus,
} from './format.js';
export {
  InterruptedCallError,
  JournalError,
  RunBusyError,
  RunCanceledError,
  RunChangedError,
  RunPausedError,
  type RunWait,
} from './journal/errors.js';
export type {
  JournalStore,
  JournalWrite,
  OpenedRun,
  PruneFilter,
  RunEnding,
  RunFilter,
  RunKey,
  RunLease,
  RunStatus,
  StoredRun,
  StoredWait,
  WaitKind,
} from './journal/store/journal-store.js';
export type { RunDecision, RunInfo } from './journal/stored-run.js';
export { loadTrace, readTrace } from './read/load-trace.js';
export type { ReadTraceOptions, TraceWarning } from './read/read-lines.js';
export type { StandIns, TraceRedaction } from './redactor.js';
export {
  diffTraces,
  type TraceChange,
  type TraceDiff,
  type TraceDivergence,
} from './report/diff-traces.js';
export { summarizeTrace } from './report/summarize-trace.js';
export type { TraceSpanStats, TraceSummary, TraceUsage } from './report/trace-summary.js';
export { traceTimeline } from './report/trace-timeline.js';
export { type MemoryTraceSink, memorySink } from './sinks/memory-sink.js';
export type { TraceSink, TraceTarget } from './sinks/trace-sink.js';
export { type StandInOptions, standIns } from './stand-ins/stand-ins.js';
export type { ModelTracer, ModelTracingOptions } from './trace-layer.js';
export { Tracer, type TracerOptions } from './tracer.js';
export type {
  TraceParentOptions,
  TraceSpan,
  TraceStreamOptions,
  TraceStreamSource,
} from './write/span.js';
