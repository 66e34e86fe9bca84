import type { FoundPrice, ListedPrice } from './model-price.js';
import type { Spelling } from './spellings.js';
import { canonicalVendor } from './vendors.js';

/** One table of prices, by exact id. */
export class PriceIndex {
  readonly #byName = new Map<string, FoundPrice>();

  constructor(prices: Readonly<Record<string, ListedPrice>> = {}) {
    const entries = Object.entries(prices);
    // Aliases go first, so that none can hide a model that has an entry of its own.
    for (const [key, price] of entries) this.#list(key, price, price.aliases ?? []);
    for (const [key, price] of entries) this.add(key, price);
  }

  /** A bare key makes the price the model's default. `vendor/id` holds for that vendor only. */
  add(key: string, price: ListedPrice): void {
    this.#list(key, price, [idAtVendor(key, price)]);
  }

  get({ vendor, id }: Spelling): FoundPrice | undefined {
    const unscoped = this.#byName.get(id);
    if (vendor === undefined) return unscoped;
    return this.#byName.get(`${vendor}/${id}`) ?? (unscoped?.vendor ? undefined : unscoped);
  }

  keys(): string[] {
    return Array.from(this.#byName.values(), ({ id }) => id);
  }

  #list(key: string, price: ListedPrice, ids: readonly string[]): void {
    const found = Object.freeze({ ...price, id: key });
    const isDefault = idAtVendor(key, price) === key;
    for (const id of ids) {
      const name = id.trim().toLowerCase();
      if (price.vendor) {
        this.#byName.set(`${canonicalVendor(price.vendor)}/${name}`, found);
      } else {
        this.#byName.set(name.replace(/^[^/]+(?=\/)/, canonicalVendor), found);
      }
      if (isDefault) this.#byName.set(name, found);
    }
  }
}

/** A table's key without the vendor's prefix. */
export function idAtVendor(key: string, { vendor }: ListedPrice): string {
  return vendor && key.startsWith(`${vendor}/`) ? key.slice(vendor.length + 1) : key;
}
