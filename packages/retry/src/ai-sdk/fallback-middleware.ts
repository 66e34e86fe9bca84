import { PART_READERS } from '@agentrig/internal/ai-sdk/parts';
import { relayStream } from '@agentrig/internal/ai-sdk/relay-stream';
import { resolveModel } from '@agentrig/internal/ai-sdk/resolve-model';
import type { Part } from '@agentrig/internal/ai-sdk/types';
import { mustBe } from '@agentrig/internal/arguments';
import { streamWithAnySignal, withAnySignal } from '@agentrig/internal/signals';
import type { LanguageModel, LanguageModelMiddleware } from 'ai';
import { streamWithFallback, withFallback } from '../fallback.js';
import {
  checkOptions,
  FALLBACK_CHECKS,
  type FallbackOptions,
  type RetryContext,
} from '../options.js';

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
  checkOptions(options, FALLBACK_CHECKS);
  const others = backups.map((backup, index) => resolveModel(`backups[${index}]`, backup));
  return {
    specificationVersion: 'v4',
    wrapGenerate: ({ model, params }) =>
      withAnySignal(options.signal, params.abortSignal, (either) =>
        withFallback(
          [model, ...others].map(
            (candidate) =>
              ({ signal }: RetryContext) =>
                candidate.doGenerate({ ...params, abortSignal: signal }),
          ),
          { ...options, signal: either },
        ),
      ),
    wrapStream: ({ model, params }) =>
      relayStream({
        params,
        parts: (open, stopped) =>
          streamWithAnySignal(options.signal, stopped, (either) =>
            streamWithFallback<Part>(
              [model, ...others].map(
                (candidate) =>
                  ({ signal }) =>
                    open(candidate, { ...params, abortSignal: signal }),
              ),
              { ...options, signal: either, ...PART_READERS },
            ),
          ),
        isFatal: () => true,
      }),
  };
}
