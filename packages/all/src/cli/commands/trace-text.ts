import { formatDuration } from '@agentrig/internal/format-duration';
import { formatUsd } from '@agentrig/internal/format-usd';
import type { TraceChange, TraceDiff, TraceDivergence, TraceSummary } from '@agentrig/trace';
import { failuresByCause, type RunSummary } from '@agentrig/trace/internal';
import { failureLines } from '../runs/run-text.js';
import { count, plural, table } from '../text.js';
import type { CallDifference } from './trace-recordings.js';

/** Without `runSummaries`, it is not known which runs failed. */
export function summaryLines(
  summary: TraceSummary,
  runSummaries: readonly RunSummary[] | undefined,
): string[] {
  const { attempts, spans, unfinished, errors } = summary;
  // The summary counts ids, and two tenants may use the same one.
  const runs = runSummaries?.length ?? summary.runs;
  const failed = runSummaries?.filter(({ status }) => status === 'failed');
  const totals = [
    `runs    ${count(runs)}${attempts > runs ? ` (${count(attempts)} attempts)` : ''}`,
    `failed  ${failed ? plural(failed.length, 'run') : 'not counted in so large a trace (see agentrig runs)'}`,
    `spans   ${count(spans)}${unfinished > 0 ? ` (${count(unfinished)} unfinished)` : ''}`,
    `events  ${count(summary.events)}`,
    `errors  ${count(errors)}${errors > 0 ? ' (spans and events, with calls that were retried)' : ''}`,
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
  return [
    ...totals,
    ...(rows.length > 0
      ? ['', ...table([['span', 'count', 'p50', 'p95', 'errors'], ...rows])]
      : []),
    ...(failed?.length ? ['', ...failureLines(failuresByCause(failed))] : []),
  ];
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
