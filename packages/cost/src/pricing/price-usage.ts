import type { Usage } from '@agentrig/providers';
import type { FoundPrice, PriceOptions } from './model-price.js';
import { sharedPriceBook } from './prices.js';

/**
 * What one call cost, in USD.
 *
 * @throws UnknownModelError if the model has no price. There is no default.
 * @example
 * priceUsage('gpt-4o', { inputTokens: 1200, outputTokens: 240 }); // 0.0054
 * priceUsage('claude-haiku-4-5', usage, { serviceTier: 'batch' });
 */
export function priceUsage(model: string, usage: Usage, options: PriceOptions = {}): number {
  return sharedPriceBook.cost(model, usage, options) / 1e12;
}

/**
 * The entry that `priceUsage` would use for a model in any spelling, or `undefined`.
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
