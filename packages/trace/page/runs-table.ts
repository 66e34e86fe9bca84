import type { PageRun } from '../src/html/page-data.js';
import { addressOf, go, type View } from './address.js';
import { button, type Child, h, line, withArrowKeys } from './dom.js';
import { totalOf } from './spending.js';
import {
  count,
  dateTime,
  dollarsTo,
  duration,
  nameOrNone,
  runCost,
  statusLabel,
  unknownOutcomeNote,
} from './wording.js';

interface Column {
  readonly name: string;
  readonly heading: string;
  /** Numbers sort from the largest first. */
  readonly isNumber?: boolean;
  sortKey(run: PageRun): string | number;
  cell(run: PageRun): Child;
}

const PAGE_SIZE = 50;
const DEFAULT_SORT = '-started';
const WORST_FIRST = ['failed', 'unfinished', 'paused', 'canceled', 'done'];
const collator = new Intl.Collator('en-US', { numeric: true });

const COLUMNS: readonly Column[] = [
  { name: 'id', heading: 'Run', sortKey: ({ id }) => id, cell: runLink },
  {
    name: 'status',
    heading: 'Status',
    sortKey: ({ status }) => WORST_FIRST.indexOf(status),
    cell: statusLabel,
  },
  {
    name: 'tenant',
    heading: 'Tenant',
    sortKey: ({ tenant }) => tenant,
    cell: ({ tenant }) => line(tenant),
  },
  {
    name: 'started',
    heading: 'Started (UTC)',
    isNumber: true,
    sortKey: ({ startedAt = 0 }) => startedAt,
    cell: ({ startedAt }) => dateTime(startedAt),
  },
  {
    name: 'duration',
    heading: 'Duration',
    isNumber: true,
    sortKey: ({ durationMs }) => durationMs,
    cell: ({ durationMs }) => duration(durationMs),
  },
  {
    name: 'cost',
    heading: 'Cost',
    isNumber: true,
    sortKey: ({ spending }) => totalOf(spending).costUsd,
    cell: (run) => runCost(run, dollarsTo(4)),
  },
  {
    name: 'cause',
    heading: 'Cause',
    // The last character there is, so that runs with nothing to say come last.
    sortKey: (run) => troubleOf(run) || '\uffff',
    cell: causeCell,
  },
];

/** The `data-key` of a run's link. */
export function linkKey({ tenant, id }: PageRun): string {
  return JSON.stringify([tenant, id]);
}

export function runsTable(runs: readonly PageRun[], view: View): HTMLElement {
  const { sort = DEFAULT_SORT } = view;
  const pages = Math.ceil(runs.length / PAGE_SIZE);
  const page = Math.max(1, Math.min(pages, Math.trunc(Number(view.page)) || 1));
  const shown = sorted(runs, sort).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const head = h('tr', {}, ...COLUMNS.map((column) => headingCell(column, sort)));
  const body = withArrowKeys(h('tbody', {}, ...shown.map(runLine)), 'a');
  return h(
    'section',
    { id: 'runs', class: 'card' },
    h('table', { 'aria-label': 'Runs' }, withArrowKeys(h('thead', {}, head), 'button'), body),
    runs.length === 0 && h('p', { class: 'dim' }, 'No runs to show.'),
    pages > 1 && pager(page, pages),
  );
}

function sorted(runs: readonly PageRun[], sort: string): PageRun[] {
  const direction = sort.startsWith('-') ? -1 : 1;
  const column = COLUMNS.find(({ name }) => name === sort.replace(/^-/, ''));
  const compare = (a: string | number, b: string | number): number =>
    typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b);
  return runs
    .map((run) => ({ run, key: column?.sortKey(run) ?? 0 }))
    .sort((a, b) => direction * compare(a.key, b.key))
    .map(({ run }) => run);
}

function headingCell({ name, heading, isNumber }: Column, sort: string): HTMLElement {
  const order = sort === name ? 'ascending' : sort === `-${name}` ? 'descending' : undefined;
  const isNextDescending = order ? order === 'ascending' : isNumber;
  const resort = (): void => go({ sort: isNextDescending ? `-${name}` : name, page: undefined });
  const control = button({ 'data-key': `sort ${name}` }, resort, heading);
  return h('th', { scope: 'col', class: name, 'aria-sort': order }, control);
}

function runLine(run: PageRun): HTMLElement {
  const cells = COLUMNS.map(({ name, cell }) => h('td', { class: name }, cell(run)));
  const node = h('tr', {}, ...cells);
  node.addEventListener('click', ({ target }) => {
    const isSelecting = getSelection()?.isCollapsed === false;
    if (!(target instanceof HTMLAnchorElement) && !isSelecting) go(viewOf(run));
  });
  return node;
}

function viewOf({ id, tenant }: PageRun): View {
  return { run: id, of: tenant || undefined, row: undefined };
}

function runLink(run: PageRun): HTMLElement {
  const name = nameOrNone(run.id);
  return h('a', { href: addressOf(viewOf(run)), 'data-key': linkKey(run), title: name }, name);
}

function troubleOf(run: PageRun): string {
  return [unknownOutcomeNote(run), line(run.cause ?? '')].filter(Boolean).join(' · ');
}

function causeCell(run: PageRun): Child {
  const trouble = troubleOf(run);
  const look = run.unknownOutcomes.length > 0 ? 'unknown' : undefined;
  if (trouble) return h('span', { class: look, title: trouble }, trouble);
  const history = [
    run.attempts > 1 && count(run.attempts, 'attempt'),
    run.retries > 0 && `${count(run.retries)} ${run.retries === 1 ? 'retry' : 'retries'}`,
  ].filter(Boolean);
  return history.length > 0 && h('span', { class: 'dim' }, history.join(', '));
}

function pager(page: number, pages: number): HTMLElement {
  // A disabled button would drop the focus when the last page is reached.
  const turn = (label: string, to: number): HTMLElement => {
    const isOutside = to < 1 || to > pages;
    const attributes = { 'data-key': label, 'aria-disabled': isOutside };
    return button(attributes, () => isOutside || go({ page: String(to) }), label);
  };
  return h(
    'nav',
    { class: 'pager', 'aria-label': 'Pages' },
    h('span', { class: 'dim' }, `Page ${page} of ${pages}`),
    turn('Previous', page - 1),
    turn('Next', page + 1),
  );
}
