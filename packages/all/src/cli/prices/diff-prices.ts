import type { ListedPrice, PriceFile } from '@agentrig/cost';

type Prices = PriceFile['prices'];

interface FieldChange {
  /** Such as `input` or `batch.output`. */
  readonly field: string;
  readonly before: unknown;
  readonly after: unknown;
}

interface PriceDiff {
  readonly added: readonly string[];
  readonly changed: readonly { readonly model: string; readonly fields: FieldChange[] }[];
  /** Models that the source no longer lists. */
  readonly missing: readonly string[];
}

export function diffPrices(before: Prices, after: Prices): PriceDiff {
  const old = new Map(Object.entries(before));
  return {
    added: Object.keys(after).filter((model) => !old.has(model)),
    changed: Object.entries(after).flatMap(([model, price]) => {
      const previous = old.get(model);
      const fields = previous ? diffFields(fieldsOf(previous), fieldsOf(price)) : [];
      return fields.length > 0 ? [{ model, fields }] : [];
    }),
    missing: [...old.keys()].filter((model) => !Object.hasOwn(after, model)),
  };
}

function diffFields(before: Map<string, unknown>, after: Map<string, unknown>): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((field) => ({ field, before: before.get(field) ?? null, after: after.get(field) ?? null }))
    .filter((change) => change.before !== change.after);
}

function fieldsOf({ aliases, ...price }: ListedPrice): Map<string, unknown> {
  return new Map(leavesOf(price));
}

function leavesOf(branch: object, prefix = ''): [string, unknown][] {
  return Object.entries(branch).flatMap(([key, value]) =>
    typeof value === 'object' ? leavesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

const MAX_NAMES = 20;
const MAX_FIELDS = 4;

/** Every changed price gets a line. The long lists of names are cut; `--json` has them whole. */
export function describeDiff({ added, changed, missing }: PriceDiff): string[] {
  return [
    `${changed.length} changed, ${added.length} added, ${missing.length} no longer listed.`,
    ...changed.map(({ model, fields }) => {
      const changes = fields.map(
        ({ field, before, after }) => `${field} ${before ?? 'none'} -> ${after ?? 'none'}`,
      );
      return `~ ${model}: ${firstOf(changes, MAX_FIELDS).join(', ')}`;
    }),
    ...firstOf(added, MAX_NAMES).map((model) => `+ ${model}`),
    ...firstOf(missing, MAX_NAMES).map((model) => `- ${model}`),
  ];
}

function firstOf(items: readonly string[], limit: number): readonly string[] {
  if (items.length <= limit) return items;
  return [...items.slice(0, limit), `and ${items.length - limit} more`];
}
