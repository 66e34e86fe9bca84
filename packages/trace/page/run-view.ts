import type { PageRow, PageRun } from '../src/html/page-data.js';
import { addressOf, remember, type View } from './address.js';
import { costTables } from './cost-tables.js';
import { data, rowsOf } from './data.js';
import { type Child, fill, h, line, passage } from './dom.js';
import { rowDetails } from './row-details.js';
import { totalOf } from './spending.js';
import { Waterfall } from './waterfall.js';
import {
  costCaveats,
  count,
  dateTime,
  duration,
  nameOrNone,
  runCost,
  statusLabel,
  unknownOutcomeNote,
} from './wording.js';

export const NO_RUN: View = { run: undefined, of: undefined, row: undefined };

/** Holding an arrow key would otherwise pass the browser's limit on changes to the address. */
const REMEMBER_AFTER_MS = 150;

export function showRun(main: HTMLElement, run: PageRun, view: View): void {
  const rows = rowsOf(run);
  const details = h('aside', {
    id: 'details',
    class: 'card',
    tabindex: 0,
    'aria-label': 'Details',
  });
  let timer: number | undefined;
  const waterfall = new Waterfall(rows, (row) => {
    fill(details, rowDetails(row)).scrollTop = 0;
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (details.isConnected) remember({ row: String(rows.indexOf(row) + 1) });
    }, REMEMBER_AFTER_MS);
  });
  const panes = h('div', { class: 'panes' }, waterfall.node, details);
  const parts = [header(run), facts(run), ...alerts(run), panes, costTables(run.spending)];
  fill(main, [h('div', { class: 'stack' }, ...parts)]);
  const first = rows[Number(view.row) - 1] ?? mostTelling(run, rows);
  if (first) waterfall.pick(first);
}

export function showMissingRun(main: HTMLElement, id: string): void {
  const heading = h('h1', { tabindex: -1 }, `This report has no run ${line(id)}`);
  fill(main, [h('header', {}, backLink(), heading)]);
}

function header({ id }: PageRun): HTMLElement {
  const isAlone = data.runs.length === 1;
  return h(
    'header',
    {},
    !isAlone && backLink(),
    h('h1', { tabindex: -1 }, isAlone ? line(data.title) : nameOrNone(id)),
    isAlone && id !== data.title && h('p', { class: 'dim' }, `Run ${nameOrNone(id)}`),
  );
}

function backLink(): HTMLElement {
  return h('a', { class: 'back', href: addressOf(NO_RUN) }, 'All runs');
}

function facts(run: PageRun): HTMLElement {
  const sum = totalOf(run.spending);
  const caveats = costCaveats(sum);
  const entries: [string, Child][] = [
    ['Status', statusLabel(run)],
    ['Tenant', line(run.tenant)],
    ['Started (UTC)', dateTime(run.startedAt)],
    ['Duration', duration(run.durationMs)],
    ['Attempts', run.attempts > 1 && count(run.attempts)],
    ['Retries', run.retries > 0 && count(run.retries)],
    ['Tokens', sum.calls > 0 && `${count(sum.inputTokens)} in, ${count(sum.outputTokens)} out`],
    ['Cost', caveats ? `${runCost(run)} (${caveats})` : runCost(run)],
  ];
  const items = entries.map(
    ([name, value]) => value && h('div', {}, h('dt', {}, name), h('dd', {}, value)),
  );
  return h('dl', { class: 'card facts' }, ...items);
}

function alerts(run: PageRun): Child[] {
  const unknown = unknownOutcomeNote(run);
  const alert = (look: string, title: string, text: string): HTMLElement =>
    h('div', { class: `card alert ${look}` }, h('strong', {}, title), passage(text));
  return [
    run.error !== undefined && alert('failed', 'The run failed', run.error),
    unknown && alert('unknown', unknown, 'The call may or may not have had its effect.'),
    run.status === 'unfinished' &&
      alert('unfinished', 'The trace has no end', 'The run was still going, or its process died.'),
  ];
}

/** What a reader looks for first: where the run stopped, or else how its conversation began. */
function mostTelling({ status }: PageRun, rows: readonly PageRow[]): PageRow | undefined {
  const lastAttempt = rows.findLastIndex(({ kind }) => kind === 'attempt');
  const spans = rows.slice(lastAttempt + 1).filter(({ kind }) => kind !== 'event');
  const stop = status === 'failed' ? 'error' : status;
  // A call that failed before the last one was recovered from, and is not why the run stopped.
  return (
    [spans.at(-1), ...spans].find((row) => row?.mark === stop) ??
    rows.find(({ mark }) => mark === 'unknown') ??
    rows.find(({ kind, content }) => content && kind === 'model') ??
    rows[0]
  );
}
