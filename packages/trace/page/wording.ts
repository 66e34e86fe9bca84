// How the page writes numbers, times and statuses.

import { formatDuration } from '@agentrig/internal/format-duration';
import { formatUsd } from '@agentrig/internal/format-usd';
import type { PageRow, PageRun } from '../src/html/page-data.js';
import { h, line } from './dom.js';
import { totalOf } from './spending.js';

export const DAY_MS = 86_400_000;

export function count(amount: number, noun?: string): string {
  const number = amount.toLocaleString('en-US');
  return noun === undefined ? number : `${number} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Cents from a dollar up, and three digits below that. */
export function dollars(usd: number): string {
  return formatUsd(Number(usd < 1 ? usd.toPrecision(3) : usd.toFixed(2)));
}

/** With a fixed number of decimals, so that the amounts of a column or a chart line up. */
export function dollarsTo(decimals: number): (usd: number) => string {
  const least = 10 ** -decimals;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const write = (usd: number): string => `$${usd.toLocaleString('en-US', digits)}`;
  return (usd) => (usd > 0 && usd < least / 2 ? `<${write(least)}` : write(usd));
}

/** `~` marks a sum with an estimate in it, and `+` one that leaves out calls with no price. */
export function cost(
  { costUsd, estimatedUsd, unpricedCalls }: NonNullable<PageRow['cost']>,
  write = dollars,
): string {
  if (unpricedCalls > 0 && costUsd === 0) return 'unknown';
  const amount = write(costUsd);
  const isApproximate = estimatedUsd > 0 && !amount.startsWith('<');
  return `${isApproximate ? '~' : ''}${amount}${unpricedCalls > 0 ? '+' : ''}`;
}

/** Spells out the marks of `cost`. */
export function costCaveats(amounts: NonNullable<PageRow['cost']>): string {
  const { estimatedUsd, unpricedCalls } = amounts;
  return [
    estimatedUsd > 0 && `${dollars(estimatedUsd)} estimated`,
    unpricedCalls > 0 && `${count(unpricedCalls, 'call')} with no price`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function isUnmetered(run: PageRun): boolean {
  return run.hasModelCall && run.spending.length === 0;
}

export function runCost(run: PageRun, write = dollars): string {
  return isUnmetered(run) ? 'unknown' : cost(totalOf(run.spending), write);
}

export function duration(ms: number): string {
  return ms < 2 * DAY_MS ? formatDuration(ms) : `${Number((ms / DAY_MS).toFixed(1))} days`;
}

/** In UTC, so that all who share the page see the same days. */
export function dateTime(time: number | undefined): string {
  return time === undefined ? '' : new Date(time).toISOString().slice(0, 19).replace('T', ' ');
}

export function nameOrNone(name: string): string {
  return name === '' ? '(none)' : line(name);
}

export function statusLabel({ status }: PageRun): HTMLElement {
  return h('span', { class: `status ${status}` }, status);
}

export function unknownOutcomeNote({ unknownOutcomes }: PageRun): string {
  return unknownOutcomes.length > 0 ? `Outcome unknown: ${line(unknownOutcomes.join(', '))}` : '';
}
