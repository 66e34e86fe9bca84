import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isRecord } from '@agentrig/internal/unknown-values';
import { ATTEMPT, FORMAT_VERSION, type TraceLine } from '../format.js';

/** JavaScript puts an attribute that is named by a number before all other keys. */
const RECORD_START = /\{"(?:v":\d+,"seq|\d+)":/g;
/** Bounds the work spent on one damaged line. */
const MAX_SALVAGE_TRIES = 200;
const TEXT_KEYS = ['span_id', 'parent_id', 'status', ATTEMPT];

/** The records on one line of text, in order, with a string for what is wrong with any other part. */
export function parseLine(text: string, lineNumber: number): (TraceLine | string)[] {
  if (lineNumber === 1 && /^\s*\[\s*(?:\{|$)/.test(text)) return ['opens a JSON array'];
  const whole = parseJson(text);
  return whole === undefined ? salvage(text, lineNumber) : [toLine(whole, lineNumber)];
}

/** A writer that has the file open appends straight after the line that another one tore. */
function salvage(text: string, lineNumber: number): (TraceLine | string)[] {
  const starts = Array.from(text.matchAll(RECORD_START), ({ index }) => index);
  const salvaged: TraceLine[] = [];
  let end = text.length;
  for (const start of [0, ...starts.slice(-MAX_SALVAGE_TRIES)].reverse()) {
    const line = toLine(parseJson(text.slice(start, end)), lineNumber);
    // An object inside a torn record can look like a record, but it follows `:`, `,` or `[`.
    const isInner = end < text.length && /[:,[]/.test(text.charAt(start - 1));
    if (typeof line === 'string' || isInner) continue;
    salvaged.unshift(line);
    end = start;
  }
  return end > 0 ? ['is cut off or is not JSON', ...salvaged] : salvaged;
}

function parseJson(text: string): unknown {
  try {
    // Trimming also drops the byte order mark of a file that was joined onto another.
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

/** Fills in what a file from another writer may lack, so that readers can rely on the types. */
function toLine(value: unknown, lineNumber: number): TraceLine | string {
  if (!isRecord(value)) return 'is not a JSON object';
  if (typeof value.v === 'number' && value.v > FORMAT_VERSION) {
    return `has format version ${value.v}, which needs a newer release of agentrig`;
  }
  if (typeof value.type !== 'string' || typeof value.name !== 'string') {
    return 'lacks the "type" and "name" of a trace record';
  }
  if (value.v === undefined && !/^(?:event|span|span_start)$/.test(value.type)) {
    return 'is neither a span nor an event';
  }
  value.v = FORMAT_VERSION;
  if (typeof value.seq !== 'number') value.seq = lineNumber;
  if (typeof value.ts !== 'string') value.ts = '';
  if (typeof value.run_id !== 'string') value.run_id = textOf(value.run_id) ?? '';
  for (const key of TEXT_KEYS) {
    if (value[key] !== undefined && typeof value[key] !== 'string') value[key] = textOf(value[key]);
  }
  if (value.duration_ms != null && !Number.isFinite(value.duration_ms)) {
    return 'has a "duration_ms" that is not a number';
  }
  if (value.duration_ms === null) value.duration_ms = undefined;
  if (value.type === 'span') value.status ??= value.error ? 'error' : 'ok';
  if (value.error !== undefined) value.error = value.error ? errorOf(value.error) : undefined;
  return value as TraceLine;
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : undefined;
}

function errorOf(error: unknown): object {
  const fields = isRecord(error) ? error : {};
  const name = typeof fields.name === 'string' ? fields.name : 'Error';
  return { ...fields, name, message: describeThrown(error) };
}
