// Describes one span or event for the waterfall.

import { attributesOf, SERVED_EVENT, type TraceRecord } from '../format.js';
import { repairsIn } from '../report/conversation/repairs.js';
import { elapsedMs } from '../report/span-tree.js';
import type { Mark, PageRow } from './page-data.js';

const MAX_ONE_LINE = 60;
const MARKED_STATUSES = ['error', 'unfinished', 'aborted', 'interrupted'] as const;

const EVENT_MARKS = new Map<string, Mark>([
  ['retry.exhausted', 'error'],
  ['gate.failed', 'error'],
  ['gate.outcome_unknown', 'unknown'],
  ['schema.rejected', 'retry'],
  ['retry.scheduled', 'retry'],
  ['retry.fallback', 'retry'],
  ['gate.refused', 'refused'],
  ['cost.refused', 'refused'],
  [SERVED_EVENT, 'served'],
]);

export function recordRow(record: TraceRecord, depth: number, atMs: number): PageRow {
  const isServedReply = record.name === SERVED_EVENT && record.kind === 'model';
  const isTimed = record.type === 'span' || record.duration_ms !== undefined;
  return {
    kind: kindOf(record),
    depth,
    name: isServedReply ? 'llm_call' : record.name,
    subject: (isServedReply ? String(record.call) : subjectOf(record)) || undefined,
    mark: markOf(record),
    atMs,
    durationMs: isTimed ? elapsedMs(record) : undefined,
    details: detailsOf(record),
  };
}

function kindOf({ type, name }: TraceRecord): PageRow['kind'] {
  if (type === 'event') return 'event';
  if (name === 'llm_call') return 'model';
  return name === 'tool_call' ? 'tool' : 'span';
}

function subjectOf(record: TraceRecord): string {
  const { model, tool, tool_name, step, call, inner_run_id, label, kind, reason } = record;
  return [model, tool ?? tool_name, step, call, inner_run_id, label, kind, reason]
    .filter((word) => typeof word === 'string')
    .join(' · ');
}

function markOf({ name, status, reason, repairs }: TraceRecord): Mark | undefined {
  if (reason === 'outcome-unknown') return 'unknown';
  if (status === 'interrupted' && (name === 'run' || name === 'tool_call')) return 'paused';
  if (Array.isArray(repairs) && repairs.length > 0) return 'repaired';
  return MARKED_STATUSES.find((marked) => marked === status) ?? EVENT_MARKS.get(name);
}

function detailsOf(record: TraceRecord): PageRow['details'] {
  const { status, ts, error, span_id } = record;
  const { stack, ...failure } = error ?? { stack: undefined };
  return [
    ...Object.entries(failure).map(([key, value]) => [`error.${key}`, value] as const),
    ...Object.entries({ status, ts }),
    ...attributesOf(record).map(([key, value]) =>
      key === 'repairs'
        ? ([key, repairsIn(record).join('\n') || value] as const)
        : ([key, value] as const),
    ),
    ...Object.entries({ span_id, 'error.stack': stack }),
  ]
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, textOf(value)]);
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  const compact = JSON.stringify(value);
  return compact.length <= MAX_ONE_LINE ? compact : JSON.stringify(value, null, 2);
}
