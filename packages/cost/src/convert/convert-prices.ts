import { describeThrown } from '@agentrig/internal/describe-thrown';
import { checkDay, checkPrice } from '../pricing/check-price.js';
import type { ListedPrice } from '../pricing/model-price.js';
import type { PriceFile } from '../pricing/price-file.js';
import { PriceFileError } from '../pricing/price-file-error.js';
import { genaiPricesRows, isGenaiPrices } from './genai-prices-rows.js';
import { isLiteLlm, liteLlmRows } from './litellm.js';
import type { SourceRow } from './source-row.js';

/** What `convertPrices` made of its input. */
export interface ConvertedPrices {
  /** Ready for `loadPrices`, or to be saved as JSON. */
  readonly file: PriceFile;
  /** The models that were left out because token counts alone do not give them a price. */
  readonly skipped: readonly string[];
}

/** Options of `convertPrices`. */
export interface ConvertPricesOptions {
  /** The day on which the data was taken, as `YYYY-MM-DD`. Defaults to today in UTC. */
  readonly date?: string | undefined;
}

/**
 * Turns the parsed JSON that genai-prices or LiteLLM publishes into a price file.
 *
 * @throws PriceFileError if the data is in neither format, or any price in it is malformed.
 * @example
 * loadPrices(convertPrices(JSON.parse(text)).file);
 */
export function convertPrices(data: unknown, options: ConvertPricesOptions = {}): ConvertedPrices {
  const { date = new Date().toISOString().slice(0, 10) } = options;
  checkDay(date, 'date');
  const { source, rows } = recognise(data, date);
  const prices = new Map<string, ListedPrice>();
  const skipped: string[] = [];
  for (const row of rows) {
    const listing = readChecked(row, source);
    if (!listing) skipped.push(row.name);
    else if (isDearer(listing[1], prices.get(listing[0]))) prices.set(...listing);
  }
  if (prices.size === 0) throw new PriceFileError(`The ${source} data holds no token price.`);
  const file: PriceFile = { version: 1, date, source, prices: Object.fromEntries(prices) };
  // The round trip drops the fields that are `undefined`.
  return { file: JSON.parse(JSON.stringify(file)), skipped };
}

function recognise(data: unknown, date: string): { source: string; rows: SourceRow[] } {
  if (isGenaiPrices(data)) return { source: 'genai-prices', rows: genaiPricesRows(data, date) };
  if (isLiteLlm(data)) return { source: 'LiteLLM', rows: liteLlmRows(data) };
  throw new PriceFileError(
    "The data is neither genai-prices' array of providers nor LiteLLM's object of models.",
  );
}

/** Two listings can meet under one key, as Vertex AI's and the Gemini API's do. */
function isDearer(price: ListedPrice, other: ListedPrice | undefined): boolean {
  return !other || price.input + price.output > other.input + other.output;
}

function readChecked(row: SourceRow, source: string): ReturnType<SourceRow['read']> {
  try {
    const listing = row.read();
    if (listing) checkPrice(listing[1], 'price');
    return listing;
  } catch (cause) {
    const problem = describeThrown(cause);
    throw new PriceFileError(`The ${source} entry ${row.name} is malformed: ${problem}`, { cause });
  }
}
