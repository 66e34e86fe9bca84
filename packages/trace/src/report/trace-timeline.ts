import { formatDuration } from '@agentrig/internal/format-duration';
import { printable } from '@agentrig/internal/printable';
import { attributesOf, type TraceRecord } from '../format.js';
import { runTrees } from './span-tree.js';

const MAX_INDENT = 40;
const MAX_VALUE_LENGTH = 80;
const MAX_MESSAGE_LENGTH = 200;

/**
 * Draws each run as a tree, one line for each span and event, safe to print on a terminal.
 *
 * @example
 * console.log(traceTimeline(await loadTrace('runs/ticket-42.jsonl')));
 */
export function traceTimeline(records: Iterable<TraceRecord>): string {
  const runs = runTrees(records).map(({ title, rows, startMs }) => {
    const lines = rows.map(({ record, depth }) => {
      const offsetMs = Date.parse(record.ts) - startMs;
      const offset = Number.isFinite(offsetMs) ? `+${formatDuration(offsetMs)}` : '';
      return `${offset.padStart(10)}  ${'  '.repeat(Math.min(depth, MAX_INDENT))}${describe(record)}`;
    });
    return [`run ${title}`, ...lines].map(printable).join('\n');
  });
  return runs.join('\n\n');
}

function describe(record: TraceRecord): string {
  const { type, name, status, duration_ms, error } = record;
  const attributes = attributesOf(record).map(([key, value]) => `${key}=${show(value)}`);
  return [
    type === 'event' ? `· ${name}` : name,
    duration_ms !== undefined && formatDuration(duration_ms),
    status !== 'ok' && status?.toUpperCase(),
    attributes.join(' '),
    error && shorten(`${error.name}: ${error.message}`, MAX_MESSAGE_LENGTH),
  ]
    .filter(Boolean)
    .join('  ');
}

function show(value: unknown): string {
  if (typeof value === 'number' && !Number.isInteger(value)) return `${+value.toPrecision(6)}`;
  const isWord = typeof value === 'string' && /^[^\s"=]+$/.test(value);
  return shorten(isWord ? value : String(JSON.stringify(value)), MAX_VALUE_LENGTH);
}

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
