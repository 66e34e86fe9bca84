import type { TraceLine, TraceRecord } from '../format.js';
import { recordsOf } from '../read/span-joiner.js';
import type { TraceSink } from './trace-sink.js';

/** A sink that keeps everything in memory. */
export interface MemoryTraceSink extends TraceSink {
  /** Every line, as a file would hold it. */
  readonly lines: readonly TraceLine[];
  /** What `loadTrace` would give for those lines. */
  readonly records: TraceRecord[];
}

/**
 * For tests, and for runtimes without files.
 *
 * @example
 * const sink = memorySink();
 * new Tracer(sink).event('started');
 * summarizeTrace(sink.records);
 */
export function memorySink(): MemoryTraceSink {
  const lines: TraceLine[] = [];
  return {
    lines,
    get records() {
      return recordsOf(lines);
    },
    write(line) {
      lines.push(line);
    },
  };
}
