import { printWarning } from '@agentrig/internal/console-warnings';
import type { Usage } from '@agentrig/providers';
import { BUILT_IN_PRICES } from './built-in-prices.js';
import { deepFreeze, ownPrice } from './check-price.js';
import { PriceIndex } from './match-price.js';
import type { FoundPrice, ListedPrice, ModelPrice, PriceOptions } from './model-price.js';
import { PriceBook } from './price-book.js';
import { type PriceFile, parsePriceFile } from './price-file.js';
import { describeMissing } from './unknown-model-error.js';

type Prices = Readonly<Record<string, ListedPrice>>;

const registered = /* @__PURE__ */ new Map<string, ModelPrice>();
const registeredTable = /* @__PURE__ */ new PriceIndex();
export const builtIn = /* @__PURE__ */ readBuiltIn();
let hasWarnedOfFee = false;
let loaded: PriceFile | undefined;
let fileTables: readonly PriceIndex[] | undefined;
let tables: readonly PriceIndex[] | undefined;

/**
 * Every listed price, in USD per million tokens. A key is a model's id, or `vendor/id` where the id
 * alone would not say who bills. Change it through `registerPrice` and `loadPrices`.
 *
 * The built-in vendors are `openai`, `azure`, `anthropic`, `google` (also `gemini` or `vertex`),
 * `bedrock`, `groq`, `mistral`, `deepseek`, `xai`, `cohere`, `moonshot`, `cerebras`, `fireworks`
 * and `together`. Retired models are listed, and free ones are not. Where a fee depends on the size
 * of an image or of a search's context, the highest fee is listed.
 *
 * @example
 * PRICES['gpt-4o']; // { vendor: 'openai', input: 2.5, output: 10, cacheRead: 1.25, … }
 */
export const PRICES: Prices = /* @__PURE__ */ builtInListing();

export const sharedPriceBook = /* @__PURE__ */ new PriceBook(currentTables);

/**
 * What one call cost, in USD. A search that has no listed fee counts as $0.035, with one console
 * warning. Audio and image tokens without a rate of their own are priced as text.
 *
 * `usage` has the shape that `normalizeUsage` from `@agentrig/providers` returns. A provider's raw
 * usage, a negative count or a part that exceeds its total throws a `TypeError`.
 *
 * @throws UnknownModelError if the model has no price, or none for the tier, speed, region or unit.
 * @example
 * priceUsage('gpt-4o', { inputTokens: 1200, outputTokens: 240 }); // 0.0054
 * priceUsage('claude-haiku-4-5', usage, { serviceTier: 'batch' });
 */
export function priceUsage(model: string, usage: Usage, options: PriceOptions = {}): number {
  const { picoUsd, missing } = sharedPriceBook.quoteOrThrow(model, usage, options);
  if (missing.length > 0 && !hasWarnedOfFee) {
    hasWarnedOfFee = true;
    const problem = describeMissing(model, { ...options, missing });
    printWarning(`A search was priced at an assumed fee. ${problem}`);
  }
  return picoUsd / 1e12;
}

/**
 * The entry that `priceUsage` would use for a model, or `undefined`.
 *
 * It tries the exact id first, and then the id without these parts:
 * - a vendor prefix, such as `openai/` or `anthropic:`;
 * - Google's `models/` and `publishers/` paths;
 * - a Bedrock ARN or region, although `global.` has its own price;
 * - a date or version, such as `-2024-08-06`, `@20250929`, `-latest`, `-v1:0` or `-001`;
 * - the job name of an `ft:` fine-tune.
 *
 * Nothing else is removed, so `gpt-4o-mini-ultra` never gets the price of `gpt-4o-mini`.
 *
 * @example
 * findPrice('openai/gpt-4o-2024-08-06')?.contextWindow; // 128000
 */
export function findPrice(
  model: string,
  options: Pick<PriceOptions, 'vendor'> = {},
): FoundPrice | undefined {
  return sharedPriceBook.find(model, options.vendor);
}

/**
 * Adds a price or replaces a listed one, for the whole process and for every spelling of the
 * model's id. The listed audio and image rates, fees and multipliers still apply unless you set
 * your own.
 *
 * A tracker's `prices` take precedence over this, and this takes precedence over `loadPrices`.
 *
 * @param model An id for every vendor, `vendor/id` for one, or `vendor/*` for all its other models.
 * @param price Tokens in USD per million and other units in USD each, or `'free'`.
 * @example
 * registerPrice('my-fine-tune', { input: 3, output: 12 });
 * registerPrice('ollama/*', 'free');
 */
export function registerPrice(model: string, price: ModelPrice | 'free'): void {
  const checked = ownPrice(model, price);
  registered.set(model, checked);
  registeredTable.add(model, checked);
  list(PRICES, [[model, checked]]);
  tables = undefined;
}

/**
 * Uses a price file from `agentrig prices refresh` in the whole process, in place of any earlier one.
 * Models that it lacks keep their built-in price, and `registerPrice` overrides it.
 *
 * @param content The file's bytes, its text or its parsed JSON, and not its path.
 * @throws PriceFileError
 * @example
 * loadPrices(await readFile('agentrig-prices.json'));
 */
export function loadPrices(content: unknown): PriceFile {
  loaded = parsePriceFile(content);
  for (const key of Object.keys(PRICES)) Reflect.deleteProperty(PRICES, key);
  list(PRICES, [...Object.entries({ ...builtIn.prices, ...loaded.prices }), ...registered]);
  fileTables = undefined;
  tables = undefined;
  return loaded;
}

/** Indexed on first use, which keeps importing the package cheap. */
function currentTables(): readonly PriceIndex[] {
  fileTables ??= [new PriceIndex(loaded?.prices), new PriceIndex(builtIn.prices)];
  tables ??= [registeredTable, ...fileTables];
  return tables;
}

function readBuiltIn(): PriceFile {
  return deepFreeze(JSON.parse(BUILT_IN_PRICES));
}

function builtInListing(): Prices {
  return list(Object.create(null), Object.entries(builtIn.prices));
}

/** Read-only properties, so that an assignment fails instead of being ignored by the matcher. */
function list(listing: Prices, entries: Iterable<readonly [string, ListedPrice]>): Prices {
  for (const [key, value] of entries) {
    Object.defineProperty(listing, key, { value, enumerable: true, configurable: true });
  }
  return listing;
}
