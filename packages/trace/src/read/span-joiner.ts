import { END_SEQ, OPEN_MS, scopedId, type TraceLine, type TraceRecord } from '../format.js';

interface Placed {
  /** Where in the file the event happened or the span started. */
  readonly place: number;
  readonly record: TraceRecord;
}

interface OpenAttempt {
  readonly starts: Map<string | undefined, { readonly place: number; readonly line: TraceLine }>;
  latest: TraceLine;
}

/** Makes one record of a span's two lines, holding only the spans that are still open. */
export class SpanJoiner {
  readonly #attempts = new Map<string, OpenAttempt>();
  #lines = 0;

  /** The record that this line completes, if any. */
  push(line: TraceLine): Placed | undefined {
    const place = this.#lines++;
    const key = scopedId(line);
    const attempt = this.#attempts.get(key);
    if (attempt) attempt.latest = line;

    if (line.type === 'span_start') {
      const starts = attempt?.starts ?? new Map();
      starts.set(line.span_id, { place, line });
      if (!attempt) this.#attempts.set(key, { starts, latest: line });
    }
    if (!isRecordLine(line)) return undefined;

    const start = line.type === 'span' ? attempt?.starts.get(line.span_id) : undefined;
    if (!attempt || !start) return { place, record: line };
    attempt.starts.delete(line.span_id);
    if (attempt.starts.size === 0) this.#attempts.delete(key);
    return { place: start.place, record: { ...line, seq: start.line.seq, [END_SEQ]: line.seq } };
  }

  /** The spans that never ended, innermost first. */
  *unfinished(): Generator<Placed> {
    for (const { starts, latest } of this.#attempts.values()) {
      const lastSeen = Date.parse(latest.ts) + (latest.duration_ms ?? 0);
      for (const { place, line } of [...starts.values()].reverse()) {
        const openMs = Math.max(0, Math.round(lastSeen - Date.parse(line.ts))) || 0;
        yield { place, record: { ...line, type: 'span', status: 'unfinished', [OPEN_MS]: openMs } };
      }
    }
  }
}

/** One record for each event and span, in the order in which they began. */
export function recordsOf(lines: readonly TraceLine[]): TraceRecord[] {
  return joinSpans(lines)
    .sort((a, b) => a.place - b.place)
    .map(({ record }) => record);
}

/** The same records in the order in which they ended, as `readTrace` gives them. */
export function recordsByEnd(lines: readonly TraceLine[]): TraceRecord[] {
  return joinSpans(lines).map(({ record }) => record);
}

function joinSpans(lines: readonly TraceLine[]): Placed[] {
  const joiner = new SpanJoiner();
  const finished = lines.flatMap((line) => joiner.push(line) ?? []);
  return [...finished, ...joiner.unfinished()];
}

export function isRecordLine(line: TraceLine): line is TraceRecord {
  return line.type === 'event' || line.type === 'span';
}
