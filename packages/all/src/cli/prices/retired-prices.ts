import type { PriceFile } from '@agentrig/cost';

/**
 * The old entries to keep, since sources drop retired models whose old calls still need a price.
 * None may hide a fresh one: so not an id that has become an alias, nor another source's spellings.
 */
export function retiredPrices(old: PriceFile | undefined, fresh: PriceFile): PriceFile['prices'] {
  if (old?.source !== fresh.source) return {};
  const aliased = new Set(
    Object.values(fresh.prices).flatMap(({ vendor, aliases = [] }) =>
      aliases.map((alias) => `${vendor}/${alias}`),
    ),
  );
  return Object.fromEntries(
    Object.entries(old.prices).filter(
      ([key, { vendor }]) => !aliased.has(key) && !aliased.has(`${vendor}/${key}`),
    ),
  );
}
