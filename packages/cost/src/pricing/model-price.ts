import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';

/** What tokens cost, in USD per million. */
export interface TokenRates {
  /** Input that is neither read from a cache nor written to one. */
  readonly input: number;
  /** Output, reasoning included. */
  readonly output: number;
  /** Defaults to `input`. */
  readonly cacheRead?: number;
  /** A five-minute cache write. Defaults to `input`. */
  readonly cacheWrite?: number;
  /** A one-hour cache write. Defaults to `cacheWrite`. */
  readonly cacheWrite1h?: number;
  /** Input that is audio. Defaults to `input`. */
  readonly audioInput?: number;
  /** Audio that is read from a cache. Defaults to `audioInput`, and without that to `cacheRead`. */
  readonly audioCacheRead?: number;
  /** Output that is audio. Defaults to `output`. */
  readonly audioOutput?: number;
  /** Input that is images. Defaults to `input`. */
  readonly imageInput?: number;
  /** Output that is images. Defaults to `output`. */
  readonly imageOutput?: number;
}

/**
 * Fees on top of the token rates, in USD each. If a model bills no tokens, set its token rates to
 * 0.
 */
export interface UnitRates {
  /** For every call. */
  readonly perRequest?: number;
  /** For each of `usage.searches`: a web search, or a reranker's search unit. */
  readonly perSearch?: number;
  /** For each of `usage.images`. */
  readonly perImage?: number;
  /** For each of `usage.characters`. */
  readonly perCharacter?: number;
  /** For each of `usage.seconds`. */
  readonly perSecond?: number;
}

/** The rates for every token of a call with a long input. */
interface LongContextRates extends TokenRates {
  /** Applies when `inputTokens` is greater than this. */
  readonly aboveTokens: number;
}

/** The rates of one service tier. An audio, image or unit rate that it lacks is the standard one. */
export interface TierRates extends TokenRates, UnitRates {
  /** In rising order of `aboveTokens`. */
  readonly longContext?: readonly LongContextRates[];
}

/** The standard rates, and those of each other service tier that has a price. */
export interface Tariff extends TierRates {
  /** For `serviceTier: 'batch'`. */
  readonly batch?: TierRates;
  /** For `serviceTier: 'flex'`. */
  readonly flex?: TierRates;
  /** For `serviceTier: 'priority'`. */
  readonly priority?: TierRates;
  /** For `serviceTier: 'ultrafast'`. */
  readonly ultrafast?: TierRates;
}

/** A tariff that applies only at certain times. Every condition that it names must hold. */
export interface PricePeriod extends Tariff {
  /** The first day, as `YYYY-MM-DD` in UTC. */
  readonly from?: string;
  /** The first day on which it no longer applies. */
  readonly until?: string;
  /** A part of each day, such as `'00:30-16:30'`. It may span midnight. */
  readonly hoursUtc?: string;
}

/** What a model costs: tokens in USD per million, and other units in USD each. */
export interface ModelPrice extends Tariff {
  /** The most tokens that one call can hold. */
  readonly contextWindow?: number;
  /** The most tokens that one reply can have. */
  readonly maxOutputTokens?: number;
  /** What each `speed` multiplies the token rates by, such as `{ fast: 2 }`. */
  readonly speedMultipliers?: Readonly<Record<string, number>>;
  /**
   * What each `region` multiplies the token rates by, such as `{ us: 1.1 }`. `'*'` matches every
   * region except `global`.
   */
  readonly regionMultipliers?: Readonly<Record<string, number>>;
  /** Earlier, later and time-of-day prices. The first that applies replaces the usual tariff. */
  readonly periods?: readonly PricePeriod[];
}

/** A price as a table lists it. */
export interface ListedPrice extends ModelPrice {
  /** Who bills it. Absent on your own prices. */
  readonly vendor?: string;
  /** Other ids of the same model at that vendor. */
  readonly aliases?: readonly string[];
}

/** The table's entry for a model. */
export interface FoundPrice extends ListedPrice {
  /** The key under which it is listed. */
  readonly id: string;
}

/** How a call was served. `'default'` is OpenAI's name for `'standard'`. */
export type ServiceTier = 'standard' | 'default' | 'batch' | 'flex' | 'priority' | 'ultrafast';

/** What decides a price besides the model. */
export interface PriceOptions {
  /** Who bills, such as `'groq'`, `'bedrock'` or `'gemini'`. Defaults to what the id implies. */
  readonly vendor?: string | undefined;
  /** Defaults to `'standard'`. */
  readonly serviceTier?: ServiceTier | undefined;
  /** Anthropic's `speed`, such as `'fast'`. Defaults to `'standard'`. */
  readonly speed?: string | undefined;
  /**
   * The region that served the call, such as an `inference_geo` of `'us'`. Defaults to `'global'`.
   */
  readonly region?: string | undefined;
  /** When the call was made, for prices that vary by date or by hour. Defaults to now. */
  readonly at?: Date | undefined;
}

/** `PriceOptions` with the tier in a provider's own words, which may be unknown to us. */
export interface BillingTerms extends Omit<PriceOptions, 'serviceTier'> {
  /** The tier as the provider spells it, such as `flex`. */
  readonly serviceTier?: string | undefined;
}

export const MEDIA_RATE_NAMES = [
  'audioInput',
  'audioCacheRead',
  'audioOutput',
  'imageInput',
  'imageOutput',
] as const;
export const RATE_NAMES = [
  'input',
  'output',
  'cacheRead',
  'cacheWrite',
  'cacheWrite1h',
  ...MEDIA_RATE_NAMES,
] as const;
export const UNIT_RATE_NAMES = [
  'perRequest',
  'perSearch',
  'perImage',
  'perCharacter',
  'perSecond',
] as const;
export const EXTRA_TIERS = ['batch', 'flex', 'priority', 'ultrafast'] as const;
export type ExtraTier = (typeof EXTRA_TIERS)[number];

/** With those that only a tracker reads, so that one object can serve every method. */
const PRICE_OPTION_NAMES = [
  'vendor',
  'serviceTier',
  'speed',
  'region',
  'at',
  'label',
  'signal',
  'model',
  'estimated',
];
const TIERS: readonly ServiceTier[] = [
  'standard',
  'default',
  'batch',
  'flex',
  'priority',
  'ultrafast',
];
/** The longest ARN that Bedrock accepts. */
const MAX_ID_LENGTH = 2048;

/** Throws unless `value` can be the id of a model or a vendor. */
export function checkId(name: string, value: unknown): void {
  if (typeof value === 'string' && value.length <= MAX_ID_LENGTH && value.trim() !== '') return;
  throw mustBe(name, `a name of 1 to ${MAX_ID_LENGTH} characters`, value);
}

export function checkPriceOptions(options: PriceOptions): void {
  checkOptionNames('Pricing', options, PRICE_OPTION_NAMES);
  const { serviceTier, speed, region, at } = options;
  if (serviceTier !== undefined && !TIERS.includes(serviceTier)) {
    throw mustBe('serviceTier', `one of ${TIERS.join(', ')}`, serviceTier);
  }
  if (speed !== undefined) checkId('speed', speed);
  if (region !== undefined) checkId('region', region);
  if (at !== undefined && !Number.isFinite(at?.getTime?.())) throw mustBe('at', 'a valid Date', at);
}

/** Whether tokens cost anything. A model that is billed by the image or the second has rates of 0. */
export function billsTokens(rates: TokenRates): boolean {
  return RATE_NAMES.some((name) => rates[name]);
}

/** Whether every rate is 0, which declares a model free in every tier and for every unit. */
export function isFree(price: ModelPrice): boolean {
  if (price.input > 0) return false;
  const variants = [price.longContext, price.periods, ...EXTRA_TIERS.map((tier) => price[tier])];
  return [price, ...variants.flatMap<TierRates>((variant) => variant ?? [])].every(
    (rates) => !billsTokens(rates) && UNIT_RATE_NAMES.every((name) => !rates[name]),
  );
}
