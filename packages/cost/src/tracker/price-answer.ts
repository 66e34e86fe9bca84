// The best figure there is for a finished call. A missing price is noted, and never thrown.

import type { Usage } from '@agentrig/providers';
import { reconcileUsage } from '../pricing/check-usage.js';
import {
  type BillingTerms,
  checkId,
  checkPriceOptions,
  type PriceOptions,
} from '../pricing/model-price.js';
import type { PriceBook } from '../pricing/price-book.js';
import type { MissingRate } from '../pricing/rate-modifiers.js';
import { isMakersNameFor, vendorNamedBy } from '../pricing/spellings.js';

/** What the reply says about how it was served. Each defaults to what was given to `reserve`. */
export interface SettleOptions extends PriceOptions {
  /**
   * The model that answered. If it has no price, the reserved model's price is used, and
   * `cost.unpriced` is emitted.
   */
  readonly model?: string | undefined;
  /** Marks the usage as your own estimate, in the `cost.recorded` event. Defaults to `false`. */
  readonly estimated?: boolean | undefined;
}

/** A model, and all else that decides its rates. */
export interface PricedAs {
  readonly model: string;
  readonly terms: BillingTerms;
}

/** One model's part of a call. */
export interface Share extends PricedAs {
  readonly usage: Usage | undefined;
  /** `undefined` if there is no price at all. */
  readonly picoUsd: bigint | undefined;
  readonly estimated: boolean;
  /** The rates that a cautious figure stands in for, or `'model'` if the model is not listed. */
  readonly missing: readonly MissingRate[] | 'model';
}

/** Prices usage as the model that answered, or failing that as the one that was reserved for. */
export function priceShare(
  book: PriceBook,
  answered: PricedAs,
  usage: Usage,
  reserved: PricedAs = answered,
): Share {
  const counts = reconcileUsage(usage);
  const own = book.quote(answered.model, counts, answered.terms);
  const quote =
    own ?? book.quote(reserved.model, counts, { ...answered.terms, vendor: reserved.terms.vendor });
  const isExact =
    own?.missing.length === 0 && counts === usage && !hasTopImageFee(book, answered, usage);
  return {
    model: answered.model,
    terms: answered.terms,
    usage,
    picoUsd: quote && BigInt(quote.picoUsd),
    estimated: quote !== undefined && !isExact,
    missing: own?.missing ?? 'model',
  };
}

/** A table has one fee for a model's images, which is that of the largest size and best quality. */
function hasTopImageFee(book: PriceBook, { model, terms }: PricedAs, usage: Usage): boolean {
  const price = usage.images ? book.find(model, terms.vendor) : undefined;
  return price?.vendor !== undefined && price.perImage !== undefined;
}

/** A reply gives the bare model, without the vendor's prefix or the region that the request had. */
export function whatAnswered(
  book: PriceBook,
  reserved: PricedAs,
  options: SettleOptions,
  modifiers: BillingTerms = options,
): PricedAs {
  checkPriceOptions(options);
  const { model = reserved.model, vendor = reserved.terms.vendor } = options;
  checkId('model', model);
  const terms = {
    vendor,
    serviceTier: modifiers.serviceTier ?? reserved.terms.serviceTier,
    speed: modifiers.speed ?? reserved.terms.speed,
    region: modifiers.region ?? reserved.terms.region,
    at: options.at ?? reserved.terms.at,
  };
  if (model === reserved.model || isMakersNameFor(reserved.model, model)) {
    return { model: reserved.model, terms };
  }
  const implied = vendor ?? vendorNamedBy(reserved.model);
  return { model, terms: book.find(model, implied) ? { ...terms, vendor: implied } : terms };
}
