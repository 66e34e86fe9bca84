import { formatDuration } from '@agentrig/internal/format-duration';
import type { RunWait } from '@agentrig/trace';
import type { FailureGroup } from '@agentrig/trace/internal';
import { count, dollars, oneLine, plural, table } from '../text.js';
import { describePeriod, type Period, type TimeZone } from '../time.js';
import type { ListedRun } from './list-runs.js';

const MAX_CAUSES = 20;

export function runLines(runs: readonly ListedRun[], zone: TimeZone): string[] {
  const header = [`started (${zone.name})`, 'run', 'status', 'tenant', 'duration', 'cost', 'cause'];
  const rows = runs.map((run) => [
    run.startedAt === undefined ? '-' : zone.clock(run.startedAt),
    run.id,
    run.status,
    run.tenant ?? '-',
    formatDuration(run.durationMs),
    costOf(run),
    [
      ...(run.cause === undefined ? [] : [run.cause]),
      ...run.unknownOutcomes.map((tool) => `UNKNOWN OUTCOME of ${tool}`),
      ...(run.waitingFor ?? []).flatMap(({ kind, toolName }) =>
        kind === 'approval' ? `waits for approval of ${toolName}` : [],
      ),
    ].join('; '),
  ]);
  return table([header, ...rows], (column) => column === 4 || column === 5);
}

export function totalsLine(runs: readonly ListedRun[], period: Period): string {
  const unknown = runs.filter(({ unknownOutcomes }) => unknownOutcomes.length > 0).length;
  const subject = `${plural(runs.length, 'run')} ${describePeriod(period)}`.trim();
  const statuses = Object.entries(countByStatus(runs))
    .map(([status, runs]) => `${count(runs)} ${status}`)
    .join(', ');
  const warning = unknown > 0 ? ` ${count(unknown)} had an unknown outcome.` : '';
  return runs.length === 0 ? `${subject}.` : `${subject}: ${statuses}.${warning}`;
}

/** The most common first. */
export function countByStatus(runs: readonly Pick<ListedRun, 'status'>[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const { status } of runs) counts.set(status, (counts.get(status) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

export function failureLines(groups: readonly FailureGroup<Pick<ListedRun, 'id'>>[]): string[] {
  const rows = groups
    .slice(0, MAX_CAUSES)
    .map(({ cause, runs }) => [count(runs.length), runs[0]?.id ?? '', cause]);
  const rest = groups.length - rows.length;
  return [
    ...table([['failed', 'latest', 'cause'], ...rows], (column) => column === 0),
    ...(rest > 0 ? [`and ${plural(rest, 'other cause')}, which agentrig runs --json lists`] : []),
  ];
}

/** A `+` says that some calls had no price. */
export function costOf({
  costUsd,
  unpricedCalls,
}: Pick<ListedRun, 'costUsd' | 'unpricedCalls'>): string {
  return `${dollars(costUsd)}${unpricedCalls ? '+' : ''}`;
}

export function describeWait({ toolName, args }: RunWait): string {
  return `${toolName} ${oneLine(args)}`;
}
