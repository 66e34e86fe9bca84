import { formatDuration } from '@agentrig/internal/format-duration';
import { formatUsd } from '@agentrig/internal/format-usd';
import { printable } from '@agentrig/internal/printable';
import type { TraceSummary, TraceUsage } from '../report/trace-summary.js';

export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function totalsMarkup(summary: TraceSummary): string {
  const totals = {
    Runs: summary.runs,
    Spans: summary.spans,
    Events: summary.events,
    Errors: summary.errors,
    Unfinished: summary.unfinished,
    Time: formatDuration(summary.durationMs),
    'Tokens in': summary.inputTokens,
    'Tokens out': summary.outputTokens,
    Cost: summary.calls === 0 && summary.byName.llm_call ? 'unknown' : costOf(summary),
  };
  return Object.entries(totals)
    .map(([name, value]) => `<div><dt>${name}</dt><dd>${value.toLocaleString('en-US')}</dd></div>`)
    .join('');
}

export function costTableMarkup(heading: string, usages: Record<string, TraceUsage>): string {
  const row = (tag: string, cells: readonly (string | number)[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell.toLocaleString('en-US'))}</${tag}>`).join('')}</tr>`;
  const body = Object.entries(usages)
    .sort(([, a], [, b]) => b.costUsd - a.costUsd)
    .map(([name, usage]) =>
      row('td', [name, usage.calls, usage.inputTokens, usage.outputTokens, costOf(usage)]),
    );
  const head = row('th', [heading, 'Calls', 'Tokens in', 'Tokens out', 'Cost']);
  return `<div class="card"><table>${head}${body.join('')}</table></div>`;
}

function costOf({ costUsd, unpricedCalls }: TraceUsage): string {
  const known = formatUsd(Number(costUsd.toFixed(costUsd < 0.01 ? 9 : 6)));
  if (unpricedCalls === 0) return known;
  return costUsd > 0 ? `${known} + ${unpricedCalls} unpriced` : 'unknown';
}
