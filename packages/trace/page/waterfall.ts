// A run's rows on one time axis. Only those in view are drawn, since a run may have any number.

import type { Mark, PageRow } from '../src/html/page-data.js';
import { fill, h, line, positionAfter } from './dom.js';
import { hasWords, wordsOf } from './filters.js';
import { cost, duration } from './wording.js';

interface Shown {
  readonly row: PageRow;
  /** Otherwise it is shown because it contains a match. */
  readonly isMatch: boolean;
}

/** The same as in the style sheet. */
const ROW_HEIGHT = 28;
const OVERSCAN = 10;
const MAX_INDENT = 8;

const MARKS: readonly (readonly [Mark | '', string])[] = [
  ['', 'Everything'],
  ['error', 'Errors'],
  ['unknown', 'Unknown outcomes'],
  ['retry', 'Retries'],
  ['refused', 'Refusals'],
  ['repaired', 'Repairs'],
  ['served', 'Served calls'],
  ['unfinished', 'Unfinished'],
];

export class Waterfall {
  readonly node: HTMLElement;
  readonly #rows: readonly PageRow[];
  readonly #onPick: (row: PageRow) => void;
  readonly #lengthMs: number;
  readonly #search = h('input', {
    id: 'filter',
    type: 'search',
    placeholder: 'Filter by name, attribute or error',
    'aria-label': 'Filter',
  });
  readonly #mark = h(
    'select',
    { id: 'mark', 'aria-label': 'Show' },
    ...MARKS.map(([value, label]) => h('option', { value }, label)),
  );
  readonly #count = h('span', { id: 'count', class: 'dim', role: 'status' });
  readonly #canvas = h('div', { id: 'rows' });
  readonly #viewport = h(
    'div',
    { id: 'viewport', tabindex: 0, role: 'listbox', 'aria-label': 'Spans and events' },
    this.#canvas,
  );
  #shown: Shown[] = [];
  #picked: PageRow | undefined;

  constructor(rows: readonly PageRow[], onPick: (row: PageRow) => void) {
    this.#rows = rows;
    this.#onPick = onPick;
    this.#lengthMs = rows
      .filter(isRecord)
      .reduce((end, { atMs, durationMs = 0 }) => Math.max(end, atMs + durationMs), 0);
    const controls = h('div', { class: 'controls' }, this.#search, this.#mark, this.#count);
    this.node = h(
      'section',
      { id: 'waterfall', class: 'card' },
      controls,
      this.#axis(),
      this.#viewport,
    );
    controls.addEventListener('input', () => this.#filter());
    this.#viewport.addEventListener('keydown', (event) => this.#move(event));
    this.#viewport.addEventListener('scroll', () => this.#draw());
    this.#filter();
  }

  /** Call it once the waterfall is in the page, where it can be scrolled. */
  pick(row: PageRow): void {
    const viewport = this.#viewport;
    const top = this.#shown.findIndex((shown) => shown.row === row) * ROW_HEIGHT;
    const least = top + ROW_HEIGHT - viewport.clientHeight;
    viewport.scrollTop = Math.min(top, Math.max(viewport.scrollTop, least));
    this.#picked = row;
    this.#draw();
    this.#onPick(row);
  }

  #axis(): HTMLElement {
    const ends = [h('span', {}, '0'), h('span', {}, duration(this.#lengthMs))];
    return h(
      'div',
      { class: 'axis', 'aria-hidden': true },
      h('span', {}, 'Span or event'),
      h('span', { class: 'time' }, 'Time'),
      h('span', { class: 'cost' }, 'Cost'),
      h('span', { class: 'ends' }, ...ends),
    );
  }

  #filter(): void {
    const words = wordsOf(this.#search.value);
    const mark = this.#mark.value;
    const shown: Shown[] = [];
    // Backwards, so that a match also keeps the spans that contain it.
    let wantedDepth = 0;
    for (const row of this.#rows.toReversed()) {
      const isMatch =
        (!mark || row.mark === mark) &&
        hasWords(words, () => [row.name, row.mark, ...row.details.flat()]);
      if (!isMatch && row.depth >= wantedDepth) continue;
      shown.push({ row, isMatch });
      wantedDepth = row.depth;
    }
    this.#shown = shown.reverse();
    const matches = shown.filter(({ row, isMatch }) => isMatch && isRecord(row));
    this.#count.textContent = `${matches.length} of ${this.#rows.filter(isRecord).length}`;
    this.#canvas.style.height = `${shown.length * ROW_HEIGHT}px`;
    this.#viewport.scrollTop = 0;
    this.#draw();
  }

  #move(event: KeyboardEvent): void {
    const from = this.#shown.findIndex(({ row }) => row === this.#picked);
    const to = this.#shown[positionAfter(event, from, this.#shown.length) ?? -1];
    if (!to) return;
    event.preventDefault();
    this.pick(to.row);
  }

  #draw(): void {
    const first = Math.max(0, Math.floor(this.#viewport.scrollTop / ROW_HEIGHT) - OVERSCAN);
    // The list is never taller than the screen, however the window is resized.
    const length = Math.ceil(screen.height / ROW_HEIGHT) + 2 * OVERSCAN;
    const inView = this.#shown.slice(first, first + length);
    fill(
      this.#canvas,
      inView.map((shown, index) => this.#rowElement(shown, first + index)),
    );
    const active = this.#canvas.querySelector('[aria-selected=true]');
    this.#viewport.setAttribute('aria-activedescendant', active?.id ?? '');
  }

  #rowElement({ row, isMatch }: Shown, position: number): HTMLElement {
    const { kind, name, subject, mark, depth, durationMs } = row;
    const time = durationMs === undefined ? '' : duration(durationMs);
    const label = h(
      'span',
      { class: 'label', style: `--depth:${Math.min(depth, MAX_INDENT)}` },
      h('bdi', {}, kind === 'gap' ? `${name} for ${time}` : line(name)),
      subject !== undefined && h('bdi', { class: 'dim' }, line(subject)),
      mark && h('span', { class: 'badge' }, mark),
    );
    const attributes = {
      id: `row-${position}`,
      class: ['row', kind, mark, !isMatch && 'context'].filter(Boolean).join(' '),
      style: `top:${position * ROW_HEIGHT}px`,
      role: 'option',
      'aria-selected': row === this.#picked,
      'aria-posinset': position + 1,
      'aria-setsize': this.#shown.length,
    };
    const node = h(
      'div',
      attributes,
      label,
      h('span', { class: 'time' }, kind !== 'gap' && time),
      h('span', { class: 'cost' }, row.cost && cost(row.cost)),
      h('span', { class: 'track' }, kind !== 'attempt' && this.#bar(row)),
    );
    node.addEventListener('click', () => this.pick(row));
    return node;
  }

  #bar(row: PageRow): HTMLElement {
    const percent = (ms: number): string => `${(100 * ms) / (this.#lengthMs || 1)}%`;
    const hasWidth = isRecord(row) && row.kind !== 'event';
    const width = hasWidth ? `width:${percent(row.durationMs ?? 0)}` : '';
    return h('span', { class: 'bar', style: `left:${percent(row.atMs)};${width}` });
  }
}

function isRecord({ kind }: PageRow): boolean {
  return kind !== 'attempt' && kind !== 'gap';
}
