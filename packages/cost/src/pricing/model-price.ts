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
}

/** The rates for every token of a call with a long input. */
interface LongContextRates extends TokenRates {
  /** Applies when `inputTokens` is greater than this. */
  readonly aboveTokens: number;
}

/** The rates of one service tier. */
export interface TierRates extends TokenRates {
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

/** What a model costs, in USD per million tokens. */
export interface ModelPrice extends Tariff {
  /** The most tokens that one call can hold. */
  readonly contextWindow?: number;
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
export type ServiceTier = 'standard' | 'default' | 'batch' | 'flex' | 'priority';

/** What decides a price besides the model. */
export interface PriceOptions {
  /** Who bills, such as `'groq'`, `'bedrock'` or `'gemini'`. Defaults to what the id implies. */
  readonly vendor?: string | undefined;
  /** Defaults to `'standard'`. */
  readonly serviceTier?: ServiceTier | undefined;
  /** When the call was made. Defaults to now. */
  readonly at?: Date | undefined;
}

export const RATE_NAMES = ['input', 'output', 'cacheRead', 'cacheWrite', 'cacheWrite1h'] as const;
export const EXTRA_TIERS = ['batch', 'flex', 'priority'] as const;
export type ExtraTier = (typeof EXTRA_TIERS)[number];

/** With those that only a tracker reads, so that one object can serve every method. */
const PRICE_OPTION_NAMES = ['vendor', 'serviceTier', 'at', 'label', 'signal', 'model', 'estimated'];
const TIERS: readonly ServiceTier[] = ['standard', 'default', 'batch', 'flex', 'priority'];
/** The longest ARN that Bedrock accepts. */
const MAX_ID_LENGTH = 2048;

/** Throws unless `value` can be the id of a model or a vendor. */
export function checkId(name: string, value: unknown): void {
  if (typeof value === 'string' && value.length <= MAX_ID_LENGTH && value.trim() !== '') return;
  throw mustBe(name, `a name of 1 to ${MAX_ID_LENGTH} characters`, value);
}

export function checkPriceOptions(options: PriceOptions): void {
  checkOptionNames('Pricing', options, PRICE_OPTION_NAMES);
  const { serviceTier, at } = options;
  if (serviceTier !== undefined && !TIERS.includes(serviceTier)) {
    throw mustBe('serviceTier', `one of ${TIERS.join(', ')}`, serviceTier);
  }
  if (at !== undefined && !Number.isFinite(at?.getTime?.())) throw mustBe('at', 'a valid Date', at);
}
