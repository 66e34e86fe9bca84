import { currentView, go, type View } from './address.js';
import { data } from './data.js';
import { button, h } from './dom.js';
import { CHOICES, type Choice, FILTERS, valuesOf } from './filters.js';
import { nameOrNone } from './wording.js';

const LABELS: Record<Choice, string> = {
  status: 'Status',
  tenant: 'Tenant',
  day: 'Day',
  cause: 'Cause',
};

/** Stays in the page while the view changes, so that typing is not interrupted. */
export function filterBar(): { node: HTMLElement; show(view: View): void } {
  const search = h('input', { type: 'search', placeholder: 'Run id, error, model…' });
  search.addEventListener('input', () => {
    const how = currentView().text === undefined ? 'push' : 'replace';
    go({ text: search.value || undefined, page: undefined }, how);
  });
  const choices = CHOICES.map(choiceField);
  const clearAll = (): void => {
    go(Object.fromEntries([...FILTERS, 'page'].map((name) => [name, undefined])));
    search.focus();
  };
  const clear = button({}, clearAll, 'Clear');
  return {
    node: h(
      'div',
      { class: 'filters', role: 'search' },
      h('label', { class: 'wide' }, 'Search', search),
      ...choices.map(({ node }) => node),
      clear,
    ),
    show(view) {
      if (search.value !== (view.text ?? '')) search.value = view.text ?? '';
      for (const { show } of choices) show(view);
      clear.disabled = FILTERS.every((name) => view[name] === undefined);
    },
  };
}

function choiceField(name: Choice): { node: HTMLElement; show(view: View): void } {
  const values = [undefined, ...[...new Set(data.runs.flatMap(valuesOf[name]))].sort()];
  const option = (value: string | undefined): HTMLElement =>
    h('option', {}, value === undefined ? 'All' : nameOrNone(value));
  const select = h('select', { name });
  for (const value of values) select.append(option(value));
  select.addEventListener('change', () =>
    go({ [name]: values[select.selectedIndex], page: undefined }),
  );
  return {
    node: h('label', {}, LABELS[name], select),
    show({ [name]: value }) {
      // An address may name a value that no run has, and the field must not then say "All".
      if (!values.includes(value)) {
        values.push(value);
        select.append(option(value));
      }
      select.selectedIndex = values.indexOf(value);
      select.classList.toggle('set', value !== undefined);
    },
  };
}
