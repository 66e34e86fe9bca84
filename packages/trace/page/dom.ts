// Builds elements. Every string becomes a text node or an attribute's value, and never markup.

import { printable } from '@agentrig/internal/printable';

export type Child = Node | string | false | undefined;
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

const MAX_LINE_LENGTH = 300;
const FOLDED_LENGTH = 600;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  return fill(node, children);
}

export function fill<Parent extends Element>(node: Parent, children: readonly Child[]): Parent {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

export function button(
  attributes: Attributes,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = h('button', { type: 'button', ...attributes }, ...children);
  node.addEventListener('click', onClick);
  return node;
}

/** A user's text for one line, with its control characters spelled out. */
export function line(text: string): string {
  return printable(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text);
}

/** A user's text of any length, with its line breaks and tabs. A long one starts folded. */
export function passage(text: string, look = ''): HTMLElement {
  const shown = (part: string): string =>
    part.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);
  const isShort = text.length <= 2 * FOLDED_LENGTH;
  const start = isShort ? text : text.slice(0, FOLDED_LENGTH);
  const node = h('div', { class: `passage ${look}` }, shown(start));
  if (isShort) return node;
  const unfold = (): void => {
    node.tabIndex = -1;
    fill(node, [shown(text)]).focus({ preventScroll: true });
  };
  const label = `Show all ${text.length.toLocaleString('en-US')} characters`;
  node.append('… ', button({ class: 'link' }, unfold, label));
  return node;
}

/** Makes a group one stop for Tab, and lets the arrow keys, Home and End move within it. */
export function withArrowKeys<Group extends HTMLElement>(group: Group, selector: string): Group {
  const items = Array.from(group.querySelectorAll<HTMLElement>(selector));
  const makeStop = (stop: EventTarget | null | undefined): void => {
    for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  };
  makeStop(items.find((item) => item.ariaPressed === 'true') ?? items[0]);
  group.addEventListener('focusin', ({ target }) => {
    if (items.some((item) => item === target)) makeStop(target);
  });
  group.addEventListener('keydown', (event) => {
    const from = items.findIndex((item) => item.contains(document.activeElement));
    const to = positionAfter(event, from, items.length);
    if (to === undefined) return;
    event.preventDefault();
    items[to]?.focus();
  });
  return group;
}

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageDown: 15,
  PageUp: -15,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

/** Where a key leads in a list. With a modifier it is the browser's, as Alt+Left is for Back. */
export function positionAfter(
  event: KeyboardEvent,
  from: number,
  length: number,
): number | undefined {
  const step = KEY_STEPS[event.key];
  if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return Math.max(0, Math.min(length - 1, from + step));
}

/** Gives the focus back to the element with the same `data-key` after `redraw` has replaced it. */
export function keepingFocus(redraw: () => void): void {
  const key = document.activeElement?.getAttribute('data-key');
  redraw();
  if (key && document.activeElement === document.body) focusKey(key);
}

export function focusKey(key: string): boolean {
  const node = document.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
  node?.focus();
  return node !== null;
}
