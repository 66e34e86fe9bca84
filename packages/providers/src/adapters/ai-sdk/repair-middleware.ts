import type { ModelRepair } from '@agentrig/internal/model-repair';
import type { LanguageModelMiddleware } from 'ai';
import { refuseV2 } from './compat/older-models.js';
import { isAgentrigError, relayStream } from './relay-stream.js';
import { repairReply, repairStream } from './repair-answer.js';
import { repairCallsOfReply, repairCallsOfStream } from './repair-calls.js';
import type { Params, Part } from './types.js';

/** Puts `repair` around a model's structured answers and its tool calls. */
export function middlewareForRepair(
  repair: ModelRepair,
  repairStreams: boolean,
): LanguageModelMiddleware {
  return {
    specificationVersion: 'v4',
    transformParams: refuseV2,
    async wrapGenerate({ model, params }) {
      const reply = repairCallsOfReply(await model.doGenerate(params), { model, params }, repair);
      if (params.responseFormat?.type !== 'json') return reply;
      return repairReply(reply, (again) => model.doGenerate(again), { model, params }, repair);
    },
    wrapStream({ model, params }) {
      let isAskingAgain = false;
      return relayStream({
        params,
        async parts(open, abortSignal) {
          const request = { ...params, abortSignal };
          const parts = repairCallsOfStream(await open(model, request), { model, params }, repair);
          if (!repairStreams || params.responseFormat?.type !== 'json') return parts;
          function askAgain(again: Params): Promise<AsyncIterable<Part>> {
            isAskingAgain = true;
            return open(model, again);
          }
          return repairStream(parts, askAgain, { model, params: request }, repair);
        },
        isFatal: (error) => isAskingAgain || isAgentrigError(error),
      });
    },
  };
}
