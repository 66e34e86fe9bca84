import type { FoundPrice, ListedPrice } from './model-price.js';
import type { Spelling } from './spellings.js';
import { canonicalVendor } from './vendors.js';

/** One table of prices, by exact id. */
export class PriceIndex {
  /** The prices that hold when no vendor is named. */
  readonly #byId = new Map<string, FoundPrice>();
  readonly #byVendorAndId = new Map<string, FoundPrice>();
  readonly keys = new Set<string>();

  constructor(prices: Readonly<Record<string, ListedPrice>> = {}) {
    const entries = Object.entries(prices);
    // Aliases go first, so that none can hide a model that has an entry of its own.
    for (const [key, price] of entries) this.#list(key, price, price.aliases ?? []);
    for (const [key, price] of entries) this.add(key, price);
  }

  /** A bare key makes the price the model's default. `vendor/id` holds for that vendor only. */
  add(key: string, price: ListedPrice): void {
    this.keys.add(key);
    this.#list(key, price, [idAtVendor(key, price)]);
  }

  get({ vendor, id }: Spelling): FoundPrice | undefined {
    const byId = this.#byId.get(id);
    if (vendor === undefined) return byId;
    return this.#byVendorAndId.get(`${vendor}/${id}`) ?? (byId?.vendor ? undefined : byId);
  }

  #list(key: string, price: ListedPrice, ids: readonly string[]): void {
    const found = { ...price, id: key };
    for (const id of ids.map((name) => name.trim().toLowerCase())) {
      const scoped = price.vendor ? `${price.vendor}/${id}` : id;
      this.#byVendorAndId.set(scoped.replace(/^[^/]+(?=\/)/, canonicalVendor), found);
      if (idAtVendor(key, price) === key) this.#byId.set(id, found);
    }
  }
}

/** A table's key without the vendor's prefix. */
export function idAtVendor(key: string, { vendor }: ListedPrice): string {
  return vendor && key.startsWith(`${vendor}/`) ? key.slice(vendor.length + 1) : key;
}
