import type { ModelRepair } from '@agentrig/internal/model-repair';
import type { LanguageModelMiddleware } from 'ai';
import { refuseCutOffCalls, refuseCutOffParts } from './cut-off-calls.js';
import { isAgentrigError, relayStream } from './relay-stream.js';
import { repairReply, repairStream } from './repair-answer.js';
import type { Params, Part } from './types.js';

/** Puts `repair` around a model's structured answers, and refuses tool calls that were cut off. */
export function middlewareForRepair(
  repair: ModelRepair,
  repairStreams: boolean,
): LanguageModelMiddleware {
  return {
    specificationVersion: 'v4',
    async wrapGenerate({ model, params }) {
      const reply = refuseCutOffCalls(await model.doGenerate(params), repair);
      if (params.responseFormat?.type !== 'json') return reply;
      return repairReply(reply, (again) => model.doGenerate(again), params, repair);
    },
    wrapStream({ model, params }) {
      let isAskingAgain = false;
      return relayStream({
        params,
        async parts(open, abortSignal) {
          const request = { ...params, abortSignal };
          const parts = refuseCutOffParts(await open(model, request), repair);
          if (!repairStreams || params.responseFormat?.type !== 'json') return parts;
          function askAgain(again: Params): Promise<AsyncIterable<Part>> {
            isAskingAgain = true;
            return open(model, again);
          }
          return repairStream(parts, askAgain, request, repair);
        },
        isFatal: (error) => isAskingAgain || isAgentrigError(error),
      });
    },
  };
}
