import type { TraceLine, TraceRecord } from '../format.js';
import { type ReadTraceOptions, readLines } from './read-lines.js';
import { isRecordLine, recordsOf, SpanJoiner } from './span-joiner.js';

/**
 * Reads one record for each event and span, in the order in which they began. A span that never
 * ended has the status `unfinished`. Throws `TraceFileError` for a file that is no trace.
 *
 * @example
 * console.log(traceTimeline(await loadTrace('runs/ticket-42.jsonl')));
 */
export async function loadTrace(
  path: string | URL,
  options: ReadTraceOptions = {},
): Promise<TraceRecord[]> {
  const lines: TraceLine[] = [];
  for await (const batch of readLines(path, options)) {
    for (const line of batch) {
      if (isRecordLine(line) || line.type === 'span_start') lines.push(line);
    }
  }
  return recordsOf(lines);
}

/**
 * Streams the records of a file of any size, in the order in which they ended, so that a span
 * comes after what it contains. Unfinished spans come last.
 *
 * @example
 * const summary = await summarizeTrace(readTrace('runs/all.jsonl'));
 */
export async function* readTrace(
  path: string | URL,
  options: ReadTraceOptions = {},
): AsyncGenerator<TraceRecord, void> {
  const joiner = new SpanJoiner();
  for await (const batch of readLines(path, options)) {
    for (const line of batch) {
      const joined = joiner.push(line);
      if (joined) yield joined.record;
    }
  }
  for (const { record } of joiner.unfinished()) yield record;
}
