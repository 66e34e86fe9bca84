import { formatDuration } from '@agentrig/internal/format-duration';
import { formatUsd } from '@agentrig/internal/format-usd';
import { printable } from '@agentrig/internal/printable';
import { attributesOf, type TraceRecord } from '../format.js';
import { elapsedMs, type RunTree } from '../report/span-tree.js';

const MARKED_STATUSES = ['error', 'unfinished', 'aborted', 'interrupted'];

/** One line of the waterfall, ready to draw. `left` and `width` are percentages of its run. */
interface PageRow {
  readonly kind: 'run' | 'span' | 'model' | 'tool' | 'event';
  readonly depth: number;
  readonly name: string;
  readonly subject: string;
  readonly mark: string;
  readonly time: string;
  readonly cost: string;
  readonly left?: number;
  readonly width?: number;
  readonly details: readonly (readonly [string, string])[];
}

export function pageRows({ title, rows, startMs }: RunTree): PageRow[] {
  const offsetOf = (record: TraceRecord): number => Date.parse(record.ts) - startMs || 0;
  const lengthMs = rows.reduce(
    (end, { record }) => Math.max(end, offsetOf(record) + elapsedMs(record)),
    0,
  );
  const percent = (ms: number): number => Math.round((ms / (lengthMs || 1)) * 1e4) / 100;
  const started = rows[0]?.record.ts ?? '';
  const heading: PageRow = {
    kind: 'run',
    depth: 0,
    name: printable(`run ${title}`),
    subject: printable(started),
    mark: '',
    time: formatDuration(lengthMs),
    cost: '',
    details: [['started', started]],
  };
  const lines = rows.map(({ record, depth }) => ({
    kind: kindOf(record),
    depth: depth + 1,
    name: printable(record.name),
    subject: subjectOf(record),
    mark: markOf(record),
    time: record.duration_ms === undefined ? '' : formatDuration(record.duration_ms),
    cost: typeof record.cost_usd === 'number' ? formatUsd(+record.cost_usd.toPrecision(3)) : '',
    left: percent(offsetOf(record)),
    width: percent(elapsedMs(record)),
    details: detailsOf(record),
  }));
  return [heading, ...lines];
}

function kindOf({ type, name }: TraceRecord): PageRow['kind'] {
  if (type === 'event') return 'event';
  if (name === 'llm_call') return 'model';
  return name === 'tool_call' ? 'tool' : 'span';
}

function subjectOf({ model, tool, tool_name, label, kind, reason }: TraceRecord): string {
  const words = [model, tool ?? tool_name, label, kind, reason].filter(
    (word) => typeof word === 'string',
  );
  return printable(words.join(' · '));
}

function markOf({ name, status = 'ok' }: TraceRecord): string {
  if (MARKED_STATUSES.includes(status)) return status;
  if (name === 'retry.exhausted' || name === 'gate.failed') return 'error';
  if (name === 'retry.scheduled' || name === 'retry.fallback') return 'retry';
  return name === 'gate.refused' || name === 'cost.refused' ? 'refused' : '';
}

function detailsOf(record: TraceRecord): PageRow['details'] {
  const { status, ts, duration_ms, error, run_id, span_id } = record;
  const failure = Object.entries(error ?? {}).map(([key, value]): [string, unknown] => [
    `error.${key}`,
    value,
  ]);
  return [
    ...Object.entries({ status, ts, duration_ms }),
    ...attributesOf(record),
    ...failure,
    ...Object.entries({ run_id, span_id }),
  ]
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [
      key,
      typeof value === 'string' ? value : JSON.stringify(value, null, 2),
    ]);
}
