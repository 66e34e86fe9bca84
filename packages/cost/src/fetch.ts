import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { type LayeredFetchOptions, layeredFetch } from '@agentrig/providers/internal';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/** How calls are metered, and the `fetch` that sends them. */
export interface CostFetchOptions extends MeteringOptions, LayeredFetchOptions {}

/**
 * A `fetch` for a provider's client that reserves money before each billed request, and counts the
 * real cost afterwards. A request that does not fit a budget is not sent. The client wraps that
 * refusal, so look for it with `BudgetExceededError.find`.
 *
 * Each of the client's own retries is counted. With `retryFetch`, put this one inside:
 * `retryFetch({ fetch: costFetch(tracker) })`.
 *
 * @example
 * const tracker = new CostTracker({ budgetUsd: 5 });
 * const client = new OpenAI({ fetch: costFetch(tracker, { label: 'triage' }) });
 */
export function costFetch(
  tracker: CostMeter,
  { fetch, ...options }: CostFetchOptions = {},
): LayeredFetch {
  return layeredFetch(costLayer(tracker, options), { fetch });
}
