import type { ModelPrice, PriceOptions, TierRates, TokenRates } from './model-price.js';
import { tariffAt } from './tariff-at.js';

/** The rates for one call, or `undefined` if the model has no price in its service tier. */
export function ratesFor(
  price: ModelPrice,
  inputTokens: number,
  { serviceTier = 'standard', at }: PriceOptions,
): TokenRates | undefined {
  const tariff = tariffAt(price, at);
  const isStandard = serviceTier === 'standard' || serviceTier === 'default';
  const rates: TierRates | undefined = isStandard ? tariff : tariff[serviceTier];
  return rates?.longContext?.findLast(({ aboveTokens }) => inputTokens > aboveTokens) ?? rates;
}
