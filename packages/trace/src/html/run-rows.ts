// Lays a run's attempts out as one waterfall.

import { SERVED_EVENT, type TraceRecord } from '../format.js';
import type { RunAttempt } from '../report/runs/run-summary.js';
import { spendingOf, totalSpending } from '../report/runs/spending.js';
import type { RunTree } from '../report/span-tree.js';
import type { Charge } from '../report/usage-ledger.js';
import type { CallContent } from './call-content.js';
import type { PageRow } from './page-data.js';
import { recordRow } from './record-row.js';
import { TimeAxis } from './time-axis.js';

/** All that the traces hold of one attempt. */
export interface TracedAttempt {
  readonly summary: RunAttempt;
  readonly tree: RunTree;
  readonly charges: readonly Charge[];
}

/** Within an attempt, a shorter time with no open span is drawn to scale. */
const MIN_GAP_MS = 60_000;

export function runRows(
  attempts: readonly TracedAttempt[],
  content: CallContent | undefined,
): PageRow[] {
  const axis = new TimeAxis();
  return attempts.flatMap((attempt, index) => {
    if (attempts.length === 1) return attemptRows(attempt, axis, 0, content);
    const before = attempts[index - 1]?.summary;
    const gaps = before ? [gapRow(axis, attempt.tree.startMs, before.status === 'paused')] : [];
    const heading = headingRow(attempt.summary, index, gaps[0]?.atMs ?? 0);
    return [...gaps, heading, ...attemptRows(attempt, axis, 1, content)];
  });
}

function attemptRows(
  attempt: TracedAttempt,
  axis: TimeAxis,
  indent: number,
  content: CallContent | undefined,
): PageRow[] {
  const { tree, charges } = attempt;
  const chargeOf = new Map(charges.map((charge) => [charge.span ?? charge.record, charge]));
  // An event that only says more of a span is shown as part of that span.
  const folded = new Set(charges.flatMap(({ span, record }) => (span ? [record] : [])));
  const served = new Set<string | undefined>();
  for (const { record } of tree.rows) {
    if (!isServedInSpan(record)) continue;
    folded.add(record);
    served.add(record.parent_id);
  }

  return tree.rows.flatMap(({ record, depth }) => {
    if (folded.has(record)) return [];
    const time = Date.parse(record.ts);
    const isAfterGap = depth === 0 && axis.idleBefore(time) >= MIN_GAP_MS;
    const gaps = isAfterGap ? [gapRow(axis, time, false)] : [];
    const row = recordRow(record, depth + indent, axis.place(record));
    const isServed = record.type === 'span' && served.has(record.span_id);
    const mark = isServed ? 'served' : row.mark;
    const cost = costOf(chargeOf.get(record));
    return [...gaps, { ...row, mark, cost, content: content?.of(record) }];
  });
}

/** A served model call makes no request, and so has no span of its own. */
function isServedInSpan({ name, kind, parent_id }: TraceRecord): boolean {
  return name === SERVED_EVENT && (kind === 'tool' || kind === 'step') && parent_id !== undefined;
}

function costOf(charge: Charge | undefined): PageRow['cost'] {
  if (!charge) return undefined;
  const { costUsd, estimatedUsd, unpricedCalls } = totalSpending([spendingOf(charge)]);
  return { costUsd, estimatedUsd, unpricedCalls };
}

function gapRow(axis: TimeAxis, until: number, isPause: boolean): PageRow {
  return {
    kind: 'gap',
    depth: 0,
    name: isPause ? 'Paused' : 'Not running',
    durationMs: axis.idleBefore(until),
    atMs: axis.skipTo(until),
    details: Number.isFinite(until) ? [['until', new Date(until).toISOString()]] : [],
  };
}

function headingRow(attempt: RunAttempt, index: number, atMs: number): PageRow {
  const { status, error, isResume, startedAt } = attempt;
  const ts = startedAt === undefined ? undefined : new Date(startedAt).toISOString();
  return {
    kind: 'attempt',
    depth: 0,
    name: `Attempt ${index + 1}`,
    subject: index === 0 ? status : `${isResume ? 'resumed' : 'started over'} · ${status}`,
    atMs,
    details: Object.entries({ status, error, ts }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, value] as const],
    ),
  };
}
