import type { PageRun } from '../src/html/page-data.js';
import type { View } from './address.js';
import { causeChart, dayChart, tenantChart } from './charts.js';
import { costTables } from './cost-tables.js';
import { data } from './data.js';
import { button, type Child, fill, h, keepingFocus, line } from './dom.js';
import { filterBar } from './filter-bar.js';
import { runsIn, spendingIn, toggleFilter, UNKNOWN_OUTCOME, valuesOf } from './filters.js';
import { runsTable } from './runs-table.js';
import { totalOf } from './spending.js';
import { cost, costCaveats, count, dateTime, isUnmetered } from './wording.js';

/** The statuses that may need a person, and their headings. */
const TILES = [
  ['failed', 'Failed'],
  [UNKNOWN_OUTCOME, 'Outcome unknown'],
  ['unfinished', 'Unfinished'],
  ['paused', 'Paused'],
] as const;

export function overview(): { node: HTMLElement; show(view: View): void } {
  const filters = filterBar();
  const totals = h('div', { id: 'totals' });
  const matches = h('span', { role: 'status' });
  const results = h('div', { class: 'stack' });
  const heading = h('h1', { tabindex: -1 }, line(data.title));
  const header = h('header', {}, heading, h('p', { class: 'dim' }, matches, period()));
  return {
    node: h('div', { class: 'stack' }, header, totals, filters.node, results),
    show(view) {
      const runs = runsIn(view);
      const all = count(data.runs.length, 'run');
      matches.textContent =
        runs.length < data.runs.length ? `${count(runs.length)} of ${all}` : all;
      filters.show(view);
      keepingFocus(() => {
        fill(totals, [...statusTiles(view), spendingTile(runs, view)]);
        fill(results, [
          h('div', { class: 'charts' }, causeChart(view), dayChart(view), tenantChart(view)),
          runsTable(runs, view),
          costTables(spendingIn(view)),
        ]);
      });
    },
  };
}

function period(): string {
  const times = data.runs.flatMap(({ startedAt }) => startedAt ?? []);
  const [from, to] = [times.at(-1), times[0]].map((time) => dateTime(time).slice(0, 16));
  return from ? ` · ${from} to ${to} UTC` : '';
}

function statusTiles(view: View): HTMLElement[] {
  const statuses = runsIn({ ...view, status: undefined }).flatMap(valuesOf.status);
  return TILES.map(([status, heading]) => {
    const { length } = statuses.filter((other) => other === status);
    const attributes = {
      class: `card tile ${length > 0 ? status : ''}`,
      'aria-pressed': view.status === status,
      'data-key': `status ${status}`,
    };
    const toggle = (): void => toggleFilter(view, 'status', status);
    return button(attributes, toggle, ...tileParts(heading, count(length)));
  });
}

function spendingTile(runs: readonly PageRun[], view: View): HTMLElement {
  const sum = totalOf(spendingIn(view));
  const unmetered = runs.filter(isUnmetered).length;
  const caveats = [
    costCaveats(sum),
    unmetered > 0 && `${count(unmetered, 'run')} with no cost traced`,
  ];
  const figure = unmetered > 0 && sum.calls === 0 ? 'unknown' : cost(sum);
  return h(
    'div',
    { class: 'card tile spent' },
    ...tileParts(view.day ? `Spent on ${line(view.day)}` : 'Spent', figure),
    h('span', { class: 'dim' }, caveats.filter(Boolean).join(', ')),
  );
}

function tileParts(heading: string, figure: string): Child[] {
  return [h('span', { class: 'heading' }, heading), ' ', h('strong', {}, figure), ' '];
}
