// Each chart follows all filters but its own, so that the other bars stay there to be chosen.
// Every bar starts at zero, and is a button whose name holds its figure.

import { groupBy } from '../src/group-by.js';
import type { Amounts } from '../src/html/page-data.js';
import type { View } from './address.js';
import { button, type Child, h, withArrowKeys } from './dom.js';
import { type Choice, runsIn, spendingIn, toggleFilter } from './filters.js';
import { totalOf, totalsBy } from './spending.js';
import { cost, costCaveats, count, DAY_MS, dollars, dollarsTo, nameOrNone } from './wording.js';

const MAX_DAYS = 62;
/** With more days than this, the columns have no room for figures of their own. */
const MAX_LABELED_DAYS = 8;
const MAX_BARS = 50;
const NO_SPENDING = 'No spending was traced.';

export function causeChart(view: View): HTMLElement {
  const failed = runsIn({ ...view, cause: undefined }).filter(({ status }) => status === 'failed');
  const groups = [...groupBy(failed, ({ cause = '' }) => cause)];
  groups.sort(([, a], [, b]) => b.length - a.length);
  const most = groups[0]?.[1].length ?? 0;
  const bars = groups.slice(0, MAX_BARS).map(([cause, { length }]) => {
    const figure = count(length, 'run');
    return bar(view, 'cause', cause, figure, barParts(cause, figure, share(length, most)));
  });
  const rest = groups.slice(MAX_BARS).flatMap(([, runs]) => runs);
  return chart(
    'Failures by cause',
    groups.length > 1 && count(groups.length, 'cause'),
    bars.length > 0 ? barGroup('bars causes', bars) : note('No run failed.'),
    rest.length > 0 && note(`Not shown: ${count(rest.length, 'run')} with rarer causes.`),
  );
}

export function tenantChart(view: View): HTMLElement {
  const totals = totalsBy(spendingIn({ ...view, tenant: undefined }), 'tenant');
  const most = totals[0]?.[1].costUsd ?? 0;
  const bars = totals.slice(0, MAX_BARS).map(([tenant, sum]) => {
    const parts = barParts(tenant, cost(sum), share(sum.costUsd, most));
    return bar(view, 'tenant', tenant, spoken(sum), parts);
  });
  const rest = totals.slice(MAX_BARS).map(([, sum]) => sum);
  return chart(
    'Spending by tenant',
    totals.length > 1 && count(totals.length, 'tenant'),
    bars.length > 0 ? barGroup('bars', bars) : note(NO_SPENDING),
    rest.length > 0 &&
      note(`Not shown: ${cost(totalOf(rest))} of ${count(rest.length, 'tenant')}.`),
  );
}

export function dayChart(view: View): HTMLElement {
  const totals = new Map(totalsBy(spendingIn({ ...view, day: undefined }), 'day'));
  const days = daysAcross([...totals.keys()].filter(Boolean).sort());
  const most = Math.max(0, ...days.map((day) => totals.get(day)?.costUsd ?? 0));
  const isLabeled = days.length <= MAX_LABELED_DAYS;
  // A column has room for about three digits.
  const short = dollarsTo(most >= 100 ? 0 : most >= 0.1 ? 2 : most >= 0.01 ? 3 : 4);
  const columns = days.map((day) => {
    const sum = totals.get(day) ?? totalOf([]);
    const column = h('span', { class: 'fill', style: `height:${share(sum.costUsd, most)}` });
    return bar(view, 'day', day, spoken(sum), [
      isLabeled && h('span', { class: 'figure' }, short(sum.costUsd)),
      column,
      isLabeled && h('span', { class: 'tick' }, day.slice(5)),
    ]);
  });
  const isScaled = !isLabeled && days.length > 0;
  const rest = [...totals].flatMap(([day, sum]) => (days.includes(day) ? [] : sum));
  return chart(
    'Spending by day',
    'UTC',
    isScaled && h('div', { class: 'scale' }, dollars(most)),
    totals.size > 0
      ? barGroup(isLabeled ? 'columns labeled' : 'columns', columns)
      : note(NO_SPENDING),
    isScaled && h('div', { class: 'ends' }, h('span', {}, days[0]), h('span', {}, days.at(-1))),
    rest.length > 0 && note(`Not shown: ${cost(totalOf(rest))} that is earlier or has no date.`),
  );
}

/** The latest days of the range, with those on which nothing was spent. */
function daysAcross(sorted: readonly string[]): string[] {
  const [first, last] = [Date.parse(sorted[0] ?? ''), Date.parse(sorted.at(-1) ?? '')];
  const length = Math.min(MAX_DAYS, (last - first) / DAY_MS + 1) || 0;
  return Array.from({ length }, (_, index) =>
    new Date(last - (length - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
}

/** The `remark` says how many bars there are, since some may be scrolled out of sight. */
function chart(title: string, remark: Child, ...children: Child[]): HTMLElement {
  const header = h('header', {}, h('h2', {}, title), h('span', { class: 'dim' }, remark));
  return h('section', { class: 'card chart', 'aria-label': title }, header, ...children);
}

function barGroup(className: string, bars: readonly HTMLElement[]): HTMLElement {
  return withArrowKeys(h('div', { class: className, role: 'toolbar' }, ...bars), 'button');
}

function bar(
  view: View,
  filter: Choice,
  value: string,
  figure: string,
  parts: Child[],
): HTMLElement {
  const label = `${nameOrNone(value)}: ${figure}`;
  const attributes = {
    'aria-label': label,
    'aria-pressed': view[filter] === value,
    'data-key': `${filter} ${value}`,
    title: label,
  };
  return button(attributes, () => toggleFilter(view, filter, value), ...parts);
}

function barParts(name: string, figure: string, width: string): Child[] {
  return [
    h('bdi', { class: 'name' }, nameOrNone(name)),
    h('span', { class: 'figure' }, figure),
    h('span', { class: 'fill', style: `width:${width}` }),
  ];
}

function spoken(sum: Amounts): string {
  return [dollars(sum.costUsd), costCaveats(sum)].filter(Boolean).join(', ');
}

function share(amount: number, most: number): string {
  return `${most > 0 ? (100 * amount) / most : 0}%`;
}

function note(text: string): HTMLElement {
  return h('p', { class: 'dim' }, text);
}
