import type { Usage } from '@agentrig/providers';
import type { TokenRates } from './model-price.js';

/** What `usage` costs, in whole picodollars. A rate per million tokens is a microdollar a token. */
export function costOf(usage: Usage, rates: TokenRates): number {
  const read = usage.cacheReadTokens ?? 0;
  const written = usage.cacheWriteTokens ?? 0;
  const written1h = usage.cacheWrite1hTokens ?? 0;
  const writeRate = rates.cacheWrite ?? rates.input;
  const microUsd =
    (usage.inputTokens - read - written) * rates.input +
    read * (rates.cacheRead ?? rates.input) +
    (written - written1h) * writeRate +
    written1h * (rates.cacheWrite1h ?? writeRate) +
    usage.outputTokens * rates.output;
  return Math.round(microUsd * 1e6);
}
