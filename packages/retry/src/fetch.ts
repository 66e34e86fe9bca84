import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import { type LayeredFetchOptions, layeredFetch } from '@agentrig/providers/internal';
import type { RetryPolicy } from './options.js';
import { retryLayer } from './retry-layer.js';

/** A retry policy, and the `fetch` that sends each attempt. */
export interface RetryFetchOptions extends RetryPolicy, LayeredFetchOptions {}

/**
 * A `fetch` for a provider's client that retries temporary failures. A stream is retried only
 * before its first content. The last failed response reaches the client unchanged, so the client
 * throws its own error. Set the client's `maxRetries` to 0, or its retries multiply with these.
 *
 * @example
 * const client = new OpenAI({ fetch: retryFetch({ stallMs: 10_000 }), maxRetries: 0 });
 */
export function retryFetch({ fetch, ...policy }: RetryFetchOptions = {}): LayeredFetch {
  return layeredFetch(retryLayer(policy), { fetch });
}
