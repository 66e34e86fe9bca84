import { nearestNames } from '@agentrig/internal/nearest-names';
import type { Usage } from '@agentrig/providers';
import { checkId, checkPriceOptions } from './check-price-options.js';
import { checkUsage } from './check-usage.js';
import { costOf } from './cost-of.js';
import { matchPrice } from './match-price.js';
import type { FoundPrice, PriceOptions } from './model-price.js';
import type { PriceIndex } from './price-index.js';
import { ratesFor } from './rates-for.js';
import { UnknownModelError } from './unknown-model-error.js';

/** Ids can come from outside, so the cache starts afresh rather than grow. */
const MAX_CACHED_IDS = 2048;
const MAX_NEAR_NAMES = 3;

/** Prices calls from a stack of tables, and remembers how each id was matched. */
export class PriceBook {
  readonly #own: readonly PriceIndex[];
  readonly #shared: () => readonly PriceIndex[];
  readonly #matches = new Map<string | undefined, Map<string, FoundPrice | null>>();
  #matchCount = 0;
  #matchedAgainst: readonly PriceIndex[] | undefined;

  /** `shared` must return a new array whenever one of its tables has changed. */
  constructor(shared: () => readonly PriceIndex[], own: readonly PriceIndex[] = []) {
    this.#shared = shared;
    this.#own = own;
  }

  /** A book in which `table` overrules this one. */
  withTable(table: PriceIndex): PriceBook {
    return new PriceBook(this.#shared, [table, ...this.#own]);
  }

  find(model: string, vendor: string | undefined): FoundPrice | undefined {
    const shared = this.#shared();
    if (shared !== this.#matchedAgainst || this.#matchCount >= MAX_CACHED_IDS) {
      this.#matches.clear();
      this.#matchCount = 0;
      this.#matchedAgainst = shared;
    }
    const cached = this.#matches.get(vendor)?.get(model);
    return cached === undefined ? this.#match(model, vendor) : (cached ?? undefined);
  }

  /** The cost in picodollars, or `undefined` if there is no price. Bad arguments throw. */
  tryCost(model: string, usage: Usage, options: PriceOptions): number | undefined {
    checkPriceOptions(options);
    const price = this.find(model, options.vendor);
    checkUsage(usage);
    const rates = price && ratesFor(price, usage.inputTokens, options);
    return rates && costOf(usage, rates);
  }

  /** The cost in picodollars. */
  cost(model: string, usage: Usage, options: PriceOptions): number {
    const picoUsd = this.tryCost(model, usage, options);
    if (picoUsd !== undefined) return picoUsd;
    const lacksTier = this.find(model, options.vendor) !== undefined;
    const nearNames = lacksTier ? [] : this.#nearNames(model);
    throw new UnknownModelError(model, { ...options, nearNames, lacksTier });
  }

  #match(model: string, vendor: string | undefined): FoundPrice | undefined {
    checkId('model', model);
    if (vendor !== undefined) checkId('vendor', vendor);
    const found = matchPrice([...this.#own, ...this.#shared()], model, vendor);
    const byModel = this.#matches.get(vendor) ?? new Map();
    this.#matches.set(vendor, byModel.set(model, found ?? null));
    this.#matchCount++;
    return found;
  }

  /** The same id at other vendors comes first: it is the likeliest to be meant. */
  #nearNames(model: string): string[] {
    const keys = new Set([...this.#own, ...this.#shared()].flatMap((table) => [...table.keys]));
    const elsewhere = [...keys].filter((key) => key.endsWith(`/${model.toLowerCase()}`));
    const similar = nearestNames(model, keys, MAX_NEAR_NAMES);
    return [...new Set([...elsewhere, ...similar])].slice(0, MAX_NEAR_NAMES);
  }
}
