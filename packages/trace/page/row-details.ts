import type { PageBlock, PageRow, PageSection } from '../src/html/page-data.js';
import { data, textOf } from './data.js';
import { type Child, h, line, passage } from './dom.js';

export function rowDetails(row: PageRow): Child[] {
  const { kind, name, subject, mark, details, content } = row;
  const fields = details.flatMap(([key, value]) => [
    h('dt', {}, line(key)),
    h('dd', {}, passage(value, key === 'error.message' ? 'data error' : 'data')),
  ]);
  const isCall = kind === 'model' || kind === 'tool';
  return [
    h('h2', {}, line(name), ' ', h('bdi', { class: 'dim' }, line(subject ?? ''))),
    mark === 'served' && note('Served from the journal: it did not run again, and cost nothing.'),
    kind === 'gap' && note('The time axis leaves this out.'),
    ...(content ?? []).map(section),
    content && h('h3', {}, 'Attributes'),
    h('dl', {}, ...fields),
    isCall && !content && note(whyNoContent()),
  ];
}

function whyNoContent(): string {
  return data.hasContent
    ? 'This call was not recorded, so its content is not here.'
    : 'This page holds no prompts or results. To see those of recorded runs, write it with --content.';
}

function section({ heading, blocks }: PageSection): HTMLElement {
  const node = h('section', {}, h('h3', {}, heading));
  for (const one of blocks) node.append(block(one));
  return node;
}

function block(one: PageBlock): HTMLElement {
  const label = one.label !== '' && h('div', { class: 'role' }, line(one.label));
  return h('div', { class: 'block' }, label, passage(textOf(one), one.look));
}

function note(text: string): HTMLElement {
  return h('p', { class: 'dim' }, text);
}
