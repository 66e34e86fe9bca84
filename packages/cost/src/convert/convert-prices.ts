import { checkDay } from '../pricing/check-price.js';
import { matchPrice, PriceIndex } from '../pricing/match-price.js';
import { type PriceFile, parsePriceFile } from '../pricing/price-file.js';
import { builtIn } from '../pricing/prices.js';
import { withLackingRates } from './lacking-rates.js';
import { readPrices } from './read-prices.js';

/** What `convertPrices` made of its input. */
export interface ConvertedPrices {
  /** Ready for `loadPrices`, or to be saved as JSON. */
  readonly file: PriceFile;
  /** The models that were left out because they bill for something that `Usage` does not count. */
  readonly skipped: readonly string[];
  /** The models that kept an earlier rate because the new data lacks it. */
  readonly kept: readonly string[];
}

/** Options of `convertPrices`. */
export interface ConvertPricesOptions {
  /** The day on which the data was taken, as `YYYY-MM-DD`. Defaults to today in UTC. */
  readonly date?: string | undefined;
  /** The file that the new one replaces. Its rates are kept in preference to the built-in ones. */
  readonly previous?: PriceFile | undefined;
}

/**
 * Turns the parsed JSON that genai-prices or LiteLLM publishes into a price file.
 *
 * If the data lacks one of a model's rates, such as its batch price, the earlier rate is kept. If
 * the model's standard price rose, the kept token rates rise in proportion. Where a model is listed
 * twice at one vendor, the more expensive listing is used.
 *
 * @throws PriceFileError if the data is in neither format, or any price in it is malformed.
 * @example
 * loadPrices(convertPrices(JSON.parse(text)).file);
 */
export function convertPrices(data: unknown, options: ConvertPricesOptions = {}): ConvertedPrices {
  const { date = new Date().toISOString().slice(0, 10), previous } = options;
  checkDay(date, 'date');
  const { source, prices, skipped } = readPrices(data, date);
  const earlier = [...(previous ? [parsePriceFile(previous)] : []), builtIn];
  const tables = earlier.map((file) => new PriceIndex(file.prices));
  const listings = Object.entries(prices).map(([key, listed]) => {
    const price = tables.reduce((price, table) => {
      const old = matchPrice([table], key, listed.vendor);
      return old ? withLackingRates(price, old, date) : price;
    }, listed);
    return { key, price, hasKept: JSON.stringify(price) !== JSON.stringify(listed) };
  });
  return {
    file: {
      version: 2,
      date,
      source,
      prices: Object.fromEntries(listings.map(({ key, price }) => [key, price])),
    },
    skipped,
    kept: listings.filter(({ hasKept }) => hasKept).map(({ key }) => key),
  };
}
