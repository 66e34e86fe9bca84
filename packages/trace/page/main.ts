// The script of the HTML report. After a change in this folder, run
// `npx pnpm --dir checks report-bundle`, which writes it to `src/html/page-bundle.ts`.

import type { PageRun } from '../src/html/page-data.js';
import { currentView, go, onViewChange, type View } from './address.js';
import { data } from './data.js';
import { fill, focusKey, line } from './dom.js';
import { overview } from './overview.js';
import { NO_RUN, showMissingRun, showRun } from './run-view.js';
import { linkKey } from './runs-table.js';

const main = document.querySelector('main') ?? document.body;
const allRuns = overview();
let openRun: PageRun | undefined;
let overviewScroll = 0;

function show(): void {
  const view = currentView();
  if (view.run === undefined && data.runs.length !== 1) showOverview(view);
  // A run's rows come after this script in the file.
  else if (document.readyState === 'loading') addEventListener('DOMContentLoaded', show);
  else showOneRun(view);
}

function showOverview(view: View): void {
  allRuns.show(view);
  if (allRuns.node.isConnected) return;
  document.title = line(data.title);
  fill(main, [allRuns.node]);
  scrollTo(0, overviewScroll);
  if (openRun && !focusKey(linkKey(openRun))) focusHeading();
}

function showOneRun(view: View): void {
  const { run: id, of: tenant } = view;
  if (allRuns.node.isConnected) overviewScroll = scrollY;
  // An address that was typed by hand may leave out the tenant.
  const named = data.runs.filter((run) => run.id === (id ?? run.id));
  openRun = named.find((run) => run.tenant === (tenant ?? '')) ?? (tenant ? undefined : named[0]);
  if (openRun) showRun(main, openRun, view);
  else showMissingRun(main, id ?? '');
  if (id !== undefined) document.title = `${line(id)} · ${line(data.title)}`;
  scrollTo(0, 0);
  focusHeading();
}

function focusHeading(): void {
  main.querySelector('h1')?.focus({ preventScroll: true });
}

function onShortcut(event: KeyboardEvent): void {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (isTyping || altKey || ctrlKey || metaKey) return;
  if (key === 'Escape' && currentView().run !== undefined) go(NO_RUN);
  if (key !== '/') return;
  event.preventDefault();
  main.querySelector('input')?.focus();
}

history.scrollRestoration = 'manual';
addEventListener('keydown', onShortcut);
onViewChange(show);
show();
