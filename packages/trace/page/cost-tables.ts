import type { PageSpending } from '../src/html/page-data.js';
import { h } from './dom.js';
import { totalOf, totalsBy } from './spending.js';
import { cost, count, nameOrNone } from './wording.js';

const MAX_ROWS = 50;

export function costTables(spending: readonly PageSpending[]): HTMLElement {
  const tables = spending.length > 0 ? [table(spending, 'model'), table(spending, 'label')] : [];
  return h('section', { id: 'costs', 'aria-label': 'Spending by model and label' }, ...tables);
}

function table(spending: readonly PageSpending[], by: 'model' | 'label'): HTMLElement {
  const totals = totalsBy(spending, by);
  const rest = totals.splice(MAX_ROWS).map(([, sum]) => sum);
  if (rest.length > 0) totals.push([count(rest.length, 'other'), totalOf(rest)]);
  const headings = [by === 'model' ? 'Model' : 'Label', 'Calls', 'Tokens in', 'Tokens out', 'Cost'];
  const rows = totals.map(([name, sum]) => {
    const figures = [
      ...[sum.calls, sum.inputTokens, sum.outputTokens].map((n) => count(n)),
      cost(sum),
    ];
    const cells = figures.map((figure) => h('td', {}, figure));
    return h('tr', {}, h('th', { scope: 'row' }, nameOrNone(name)), ...cells);
  });
  const head = h('tr', {}, ...headings.map((heading) => h('th', { scope: 'col' }, heading)));
  return h('div', { class: 'card' }, h('table', {}, h('thead', {}, head), h('tbody', {}, ...rows)));
}
