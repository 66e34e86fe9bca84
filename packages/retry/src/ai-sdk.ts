import { mustBe } from '@agentrig/internal/arguments';
import {
  middlewareForFallback,
  middlewareForLayer,
  resolveModel,
} from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModel, LanguageModelMiddleware } from 'ai';
import { modelFallback } from './model-fallback.js';
import type { FallbackOptions, RetryPolicy } from './options.js';
import { retryLayer } from './retry-layer.js';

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
  return middlewareForLayer(retryLayer(policy), { retries: true });
}

/**
 * Turns to each of `backups` in order while the trouble is the provider's. A stream moves on only
 * before its first content. Middleware listed after this one does not reach the backups.
 *
 * @example
 * const backup = wrapLanguageModel({ model: claude, middleware: retryMiddleware() });
 * wrapLanguageModel({ model: gpt, middleware: [fallbackMiddleware([backup]), retryMiddleware()] });
 */
export function fallbackMiddleware(
  backups: readonly LanguageModel[],
  options: FallbackOptions = {},
): LanguageModelMiddleware {
  if (!Array.isArray(backups) || backups.length === 0) {
    throw mustBe('backups', 'a non-empty array of language models', backups);
  }
  return middlewareForFallback(
    modelFallback(options),
    backups.map((backup, index) => resolveModel(`backups[${index}]`, backup)),
  );
}
