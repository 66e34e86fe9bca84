import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { type LayeredFetchOptions, layeredFetch } from '@agentrig/providers/internal';
import type { RetryPolicy } from './options.js';
import { retryLayer } from './retry-layer.js';

/** A retry policy, and the `fetch` that sends each attempt. */
export interface RetryFetchOptions extends RetryPolicy, LayeredFetchOptions {}

/**
 * A `fetch` for a provider's client that retries temporary failures, and a stream only before its first
 * content. The last failure reaches the client as the provider sent it, so it throws its own error.
 *
 * @example
 * const client = new OpenAI({ fetch: retryFetch({ stallMs: 10_000 }), maxRetries: 0 });
 */
export function retryFetch({ fetch, ...policy }: RetryFetchOptions = {}): LayeredFetch {
  return layeredFetch(retryLayer(policy), { fetch });
}
