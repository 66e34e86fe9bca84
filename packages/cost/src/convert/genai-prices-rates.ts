import { mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { TierRates, TokenRates } from '../pricing/model-price.js';
import type { SourceRate, SourceRates } from './genai-prices-types.js';

/** Fees on every call that `Usage` has no count for. Leaving one out would be a wrong price. */
const UNCOUNTED_FEES = ['requests_kcount', 'output_reasoning_mtok', 'output_citation_mtok'];

/** Whether input and output tokens are all that an ordinary call pays for. */
export function isPricedByTokens(rates: SourceRates): boolean {
  if (!isRecord(rates)) throw mustBe('prices', 'an object', rates);
  return rates.input_mtok != null && UNCOUNTED_FEES.every((fee) => rates[fee] == null);
}

/** The source gives each rate its own thresholds. We give each threshold all its rates. */
export function toTierRates(rates: SourceRates): TierRates {
  const starts = Object.values(rates).flatMap((rate) =>
    typeof rate === 'object' && rate !== null ? rate.tiers.map(({ start }) => start) : [],
  );
  const longContext = [...new Set(starts)]
    .sort((a, b) => a - b)
    .map((aboveTokens) => ({ aboveTokens, ...ratesAbove(rates, aboveTokens) }));
  return { ...ratesAbove(rates, -1), ...(longContext.length > 0 && { longContext }) };
}

function ratesAbove(rates: SourceRates, tokens: number): TokenRates {
  return {
    input: rateAbove(rates.input_mtok, tokens) ?? 0,
    // Embedding models have no output.
    output: rateAbove(rates.output_mtok, tokens) ?? 0,
    cacheRead: rateAbove(rates.cache_read_mtok, tokens),
    cacheWrite: rateAbove(rates.cache_write_5m_mtok ?? rates.cache_write_mtok, tokens),
    cacheWrite1h: rateAbove(rates.cache_write_1h_mtok, tokens),
  };
}

function rateAbove(rate: SourceRate | null | undefined, tokens: number): number | undefined {
  if (typeof rate !== 'object' || rate === null) return rate ?? undefined;
  const tier = rate.tiers
    .toSorted((a, b) => a.start - b.start)
    .findLast(({ start }) => start <= tokens);
  // A missing number must fail the check of the price, where `undefined` would take a default.
  return (tier ? tier.price : rate.base) ?? Number.NaN;
}
