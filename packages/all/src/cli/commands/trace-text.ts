import { formatDuration } from '@agentrig/internal/format-duration';
import { formatUsd } from '@agentrig/internal/format-usd';
import type { TraceChange, TraceDiff, TraceDivergence, TraceSummary } from '@agentrig/trace';
import { count, table } from '../text.js';
import type { CallDifference } from './trace-recordings.js';

export function summaryLines(summary: TraceSummary): string[] {
  const { runs, attempts, spans, unfinished } = summary;
  const totals = [
    `runs    ${count(runs)}${attempts > runs ? ` (${count(attempts)} attempts)` : ''}`,
    `spans   ${count(spans)}${unfinished > 0 ? ` (${count(unfinished)} unfinished)` : ''}`,
    `events  ${count(summary.events)}`,
    `errors  ${count(summary.errors)}`,
    `time    ${formatDuration(summary.durationMs)}`,
    `tokens  ${count(summary.inputTokens)} in, ${count(summary.outputTokens)} out`,
    `cost    ${costOf(summary)}`,
  ];
  const time = (ms: number | undefined): string => (ms === undefined ? '-' : formatDuration(ms));
  const rows = Object.entries(summary.byName)
    .sort(([nameA, a], [nameB, b]) => b.count - a.count || nameA.localeCompare(nameB, 'en'))
    .map(([name, row]) => [
      name,
      count(row.count),
      time(row.p50Ms),
      time(row.p95Ms),
      count(row.errors),
    ]);
  return rows.length === 0
    ? totals
    : [...totals, '', ...table([['span', 'count', 'p50', 'p95', 'errors'], ...rows])];
}

export function diffLines(diff: TraceDiff, call: CallDifference | undefined): string[] {
  const row = (name: string, { a, b, change }: TraceChange, format = count): string[] => {
    const sign = change < 0 ? '-' : '+';
    return [name, format(a), format(b), change === 0 ? '0' : sign + format(Math.abs(change))];
  };
  return [
    ...(diff.divergence ? divergenceLines(diff.divergence) : ['Both traces took the same steps.']),
    ...(call ? callLines(call) : []),
    '',
    ...table([
      ['', 'A', 'B', 'change'],
      row('model calls', diff.modelCalls),
      row('tool calls', diff.toolCalls),
      row('errors', diff.errors),
      row('time', diff.durationMs, formatDuration),
      row('tokens in', diff.inputTokens),
      row('tokens out', diff.outputTokens),
      row('cost', diff.costUsd, formatUsd),
    ]),
  ];
}

function divergenceLines({ step, field, values, a, b }: TraceDivergence): string[] {
  const side = (record: typeof a, value: unknown): string => {
    if (!record) return '(the trace has ended)';
    if (field === 'record' || field === 'name') return record.name;
    return `${record.name} with ${field} ${JSON.stringify(value) ?? 'not set'}`;
  };
  return [
    `First divergence, at step ${step}:`,
    `  A  ${side(a, values.a)}`,
    `  B  ${side(b, values.b)}`,
  ];
}

function callLines({ kind, name, path, a, b }: CallDifference): string[] {
  return [
    '',
    `First recorded call that differs: ${kind} ${name}, at ${path}`,
    `  A  ${a}`,
    `  B  ${b}`,
  ];
}

function costOf({ calls, byName, costUsd, unpricedCalls }: TraceSummary): string {
  if (calls === 0 && byName.llm_call) return 'unknown (no call reported its usage)';
  if (unpricedCalls === 0) return formatUsd(costUsd);
  const unpriced = `${count(unpricedCalls)} ${unpricedCalls === 1 ? 'call has' : 'calls have'} no cost`;
  return `${costUsd > 0 ? `at least ${formatUsd(costUsd)}` : 'unknown'} (${unpriced})`;
}
