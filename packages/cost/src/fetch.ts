import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { type LayeredFetchOptions, layeredFetch } from '@agentrig/providers/internal';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/** How calls are metered, and the `fetch` that sends them. */
export interface CostFetchOptions extends MeteringOptions, LayeredFetchOptions {}

/**
 * A `fetch` for a provider's client that reserves the worst case of each chat or embedding request
 * and settles what it cost. A request that the budget cannot cover is never sent.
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
