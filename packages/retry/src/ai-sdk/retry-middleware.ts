import { layerMiddleware } from '@agentrig/internal/ai-sdk/layer-middleware';
import type { LanguageModelMiddleware } from 'ai';
import type { RetryPolicy } from '../options.js';
import { retryLayer } from '../retry-layer.js';

/**
 * Retries a model's calls, and its streams until their first content. The SDK does not retry what
 * this gives up on, and a stream that fails, stalls or ends early never passes for a whole answer.
 *
 * @example
 * const model = wrapLanguageModel({
 *   model: openai('gpt-4o-mini'),
 *   middleware: retryMiddleware({ deadlineMs: 60_000, stallMs: 10_000 }),
 * });
 */
export function retryMiddleware(policy?: RetryPolicy): LanguageModelMiddleware {
  return layerMiddleware(retryLayer(policy), () => true);
}
