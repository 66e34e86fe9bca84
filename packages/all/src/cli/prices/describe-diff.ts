import type { PriceDiff } from './diff-prices.js';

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
