import type {
  ModelPrice,
  PriceOptions,
  PricePeriod,
  Tariff,
  TierRates,
  TokenRates,
} from './model-price.js';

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

function tariffAt(price: ModelPrice, at: Date | undefined): Tariff {
  if (!price.periods) return price;
  const time = at?.getTime() ?? Date.now();
  return price.periods.find((period) => covers(period, time)) ?? price;
}

function covers({ from, until, hoursUtc }: PricePeriod, time: number): boolean {
  if (from !== undefined && time < Date.parse(from)) return false;
  if (until !== undefined && time >= Date.parse(until)) return false;
  if (hoursUtc === undefined) return true;
  const clock = new Date(time).toISOString().slice(-13, -8);
  const start = hoursUtc.slice(0, 5);
  const end = hoursUtc.slice(6);
  return start <= end ? start <= clock && clock < end : start <= clock || clock < end;
}
