import type { ModelFallback } from '@agentrig/internal/model-fallback';
import type { LanguageModelMiddleware } from 'ai';
import { hostedToolsOfCall } from './ask-again.js';
import { refuseV2 } from './compat/older-models.js';
import { PART_READERS } from './read-reply.js';
import { relayStream } from './relay-stream.js';
import type { Model } from './types.js';
import { wrapModel } from './wrap-model.js';

/** Lets `fallback` move a call from the wrapped model to each of `backups`, with `around` each. */
export function middlewareForFallback(
  fallback: ModelFallback,
  backups: readonly Model[],
  around?: LanguageModelMiddleware,
): LanguageModelMiddleware {
  const candidates = (first: Model): Model[] =>
    [first, ...backups].map((model) => (around ? wrapModel(model, around) : model));
  return {
    specificationVersion: 'v4',
    transformParams: refuseV2,
    wrapGenerate: ({ model, params }) =>
      fallback.call(
        candidates(model).map(
          (candidate) => (attempt) =>
            candidate.doGenerate({ ...params, abortSignal: attempt.signal }),
        ),
        params.abortSignal,
        (index) => hostedToolsOfCall(backups[index - 1] ?? model, params),
      ),
    wrapStream: ({ model, params }) =>
      relayStream({
        params,
        parts: (open, signal) =>
          fallback.stream(
            candidates(model).map(
              (candidate) => (attempt) =>
                open(candidate, { ...params, abortSignal: attempt.signal }),
            ),
            { ...PART_READERS, signal },
            (index) => hostedToolsOfCall(backups[index - 1] ?? model, params),
          ),
        isFatal: () => true,
      }),
  };
}
