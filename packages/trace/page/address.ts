// The view is kept in the address, so that Back, a reload and a shared link all work.

const NAMES = [
  'status',
  'tenant',
  'day',
  'cause',
  'text',
  'sort',
  'page',
  'run',
  'of',
  'row',
] as const;

/** `run` and `of` are the id and the tenant of the open run. */
export type View = { readonly [Name in (typeof NAMES)[number]]?: string | undefined };

const CHANGE = 'viewchange';

export function currentView(): View {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(NAMES.map((name) => [name, given.get(name) ?? undefined]));
}

/** The address of the current view with some changes. */
export function addressOf(changes: View): string {
  const view = { ...currentView(), ...changes };
  const given = NAMES.flatMap((name) => (view[name] === undefined ? [] : [[name, view[name]]]));
  return `#${new URLSearchParams(given)}`;
}

/** With `replace`, Back skips the view that is left, as it should each letter of a search. */
export function go(changes: View, how: 'push' | 'replace' = 'push'): void {
  history[`${how}State`](null, '', addressOf(changes));
  dispatchEvent(new Event(CHANGE));
}

/** Changes the address for a view that is already drawn. */
export function remember(changes: View): void {
  history.replaceState(null, '', addressOf(changes));
}

export function onViewChange(listener: () => void): void {
  addEventListener(CHANGE, listener);
  addEventListener('popstate', listener);
}
