import type { HostedToolsOf, ModelFallback } from '@agentrig/internal/model-fallback';
import { continuesStoredContext, hostedToolsOfCall } from './describe-request.js';
import { withSignal } from './layered-model.js';
import { EVENT_READERS } from './read-reply.js';
import type { AnsweringModel, Request } from './types.js';

/** Lets `fallback` move a call from `first` to each of `backups`. */
export function modelWithFallback(
  first: AnsweringModel,
  backups: readonly AnsweringModel[],
  fallback: ModelFallback,
): AnsweringModel {
  /** A backup that cannot see the stored part of a conversation would answer without it. */
  async function candidatesFor(request: Request): Promise<AnsweringModel[]> {
    if (!continuesStoredContext(request)) return [first, ...backups];
    const ignores = await Promise.all(backups.map((backup) => backup.ignoresStoredContext()));
    return [first, ...backups.filter((_, index) => !ignores[index])];
  }

  return {
    ...first,
    async getResponse(request) {
      const candidates = await candidatesFor(request);
      return fallback.call(
        candidates.map(
          (model) => (attempt) => model.getResponse(withSignal(request, attempt.signal)),
        ),
        request.signal,
        hostedToolsOf(request),
      );
    },
    async *getStreamedResponse(request) {
      const candidates = await candidatesFor(request);
      yield* fallback.stream(
        candidates.map(
          (model) => (attempt) => model.getStreamedResponse(withSignal(request, attempt.signal)),
        ),
        { ...EVENT_READERS, signal: request.signal },
        hostedToolsOf(request),
      );
    },
  };
}

/** Every candidate is offered the same tools. */
function hostedToolsOf(request: Request): HostedToolsOf {
  return () => hostedToolsOfCall(request);
}
