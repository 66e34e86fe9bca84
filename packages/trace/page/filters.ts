// Which runs, and which of their spending, a view selects.

import type { PageRun, PageSpending } from '../src/html/page-data.js';
import { go, type View } from './address.js';
import { data } from './data.js';
import { dateTime } from './wording.js';

export const FILTERS = ['status', 'tenant', 'day', 'cause', 'text'] as const;

/** A run of any status may have one, and it needs a person as much as a failure does. */
export const UNKNOWN_OUTCOME = 'outcome unknown';

/** The values of each filter that a run passes. A run belongs to every day on which it spent. */
export const valuesOf = {
  status: (run) => (run.unknownOutcomes.length > 0 ? [run.status, UNKNOWN_OUTCOME] : [run.status]),
  tenant: (run) => [run.tenant, ...run.spending.map(({ tenant }) => tenant)],
  day: (run) => [dateTime(run.startedAt).slice(0, 10), ...run.spending.map(({ day }) => day)],
  cause: (run) => (run.status === 'failed' ? [run.cause ?? ''] : []),
} satisfies Record<string, (run: PageRun) => string[]>;

export type Choice = keyof typeof valuesOf;

export const CHOICES: readonly Choice[] = ['status', 'tenant', 'day', 'cause'];

export function runsIn(view: View): PageRun[] {
  const words = wordsOf(view.text ?? '');
  return data.runs.filter((run) => {
    const passes = (name: Choice): boolean =>
      view[name] === undefined || valuesOf[name](run).includes(view[name]);
    return CHOICES.every(passes) && hasWords(words, () => searchedIn(run));
  });
}

export function spendingIn(view: View): PageSpending[] {
  return runsIn(view)
    .flatMap(({ spending }) => spending)
    .filter(({ tenant, day }) => tenant === (view.tenant ?? tenant) && day === (view.day ?? day));
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
}

export function hasWords(words: readonly string[], texts: () => readonly unknown[]): boolean {
  const all = words.length > 0 ? texts().join(' ').toLowerCase() : '';
  return words.every((word) => all.includes(word));
}

/** Sets a filter, or takes it off if it has that value already. */
export function toggleFilter(view: View, name: Choice, value: string): void {
  go({ [name]: view[name] === value ? undefined : value, page: undefined });
}

function searchedIn(run: PageRun): unknown[] {
  const { id, tenant, status, error, cause, unknownOutcomes, spending } = run;
  const used = spending.flatMap(({ model, label }) => [model, label]);
  return [id, tenant, status, error, cause, ...unknownOutcomes, ...used];
}
