import { EXTRA_TIERS, type FoundPrice, type Tariff } from './model-price.js';
import { idAtVendor, type PriceIndex } from './price-index.js';
import { type Spelling, spellingsOf } from './spellings.js';

/** The price of the closest spelling that any table lists. Earlier tables overrule later ones. */
export function matchPrice(
  tables: readonly PriceIndex[],
  model: string,
  vendor: string | undefined,
): FoundPrice | undefined {
  const spellings = spellingsOf(model, vendor);
  for (const spelling of [...spellings, ...wildcardsOf(spellings)]) {
    const found = lookUp(tables, spelling);
    if (found) return found;
  }
  return undefined;
}

/** `ollama/*` stands for every model of that vendor that has no price of its own. */
function wildcardsOf(spellings: readonly Spelling[]): Spelling[] {
  return spellings
    .filter(({ vendor, reseller }) => vendor !== undefined && reseller === undefined)
    .map(({ vendor }) => ({ vendor, id: '*' }));
}

function lookUp(tables: readonly PriceIndex[], spelling: Spelling): FoundPrice | undefined {
  const listings = tables.map((table) => table.get(spelling));
  const depth = listings.findIndex((listing) => listing !== undefined);
  const listed = listings[depth];
  if (!listed) return undefined;
  const found = overrideOf(listed, tables.slice(0, depth), spelling) ?? listed;
  const contextWindow =
    found.contextWindow ?? listings.find((listing) => listing?.contextWindow)?.contextWindow;
  const isResold = spelling.reseller !== undefined && found.vendor !== undefined;
  return Object.freeze({
    ...(isResold ? resold(found) : found),
    ...(contextWindow && { contextWindow }),
  });
}

/** A price set for `gpt-4o` must also hold when a reply names one of its aliases. */
function overrideOf(
  listed: FoundPrice,
  tables: readonly PriceIndex[],
  { reseller }: Spelling,
): FoundPrice | undefined {
  const id = idAtVendor(listed.id, listed);
  const vendors = [reseller ?? listed.vendor, listed.vendor];
  return tables
    .flatMap((table) => vendors.map((vendor) => table.get({ vendor, id })))
    .find((override) => override !== undefined);
}

/** A maker's batch, flex and priority prices say nothing about a reseller's. */
function resold(found: FoundPrice): FoundPrice {
  return {
    ...standardOnly(found),
    ...(found.periods && { periods: found.periods.map(standardOnly) }),
  };
}

function standardOnly<Price extends Tariff>(price: Price): Price {
  const copy = { ...price };
  for (const tier of EXTRA_TIERS) delete copy[tier];
  return copy;
}
