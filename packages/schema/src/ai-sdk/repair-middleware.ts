import { isOurs, relayStream } from '@agentrig/internal/ai-sdk/relay-stream';
import type { Params, Part } from '@agentrig/internal/ai-sdk/types';
import { checkCount, checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { LanguageModelMiddleware } from 'ai';
import { REPAIR_OPTIONS } from '../option-names.js';
import { refuseCutOffCalls, refuseCutOffParts } from './cut-off-calls.js';
import type { RepairRules } from './repair-answer.js';
import { repairReply } from './repair-reply.js';
import { repairStream } from './repair-stream.js';

/** Options of `repairMiddleware`. All but the one below mean what they do in `structuredCall`. */
export interface ModelRepairOptions extends RepairRules {
  /**
   * A streamed object passes as it grows, and is closed only once it is valid: a repair writes its
   * members again. With `false` the text is the model's own, and the SDK checks it. Default: `true`.
   */
  readonly repairStreams?: boolean | undefined;
}

/**
 * Repairs the answer to an `Output.object`, `array`, `choice` or `json` locally, or else sends it
 * back to the model with every violation. Tools do not run again. In a reply that hit the output
 * limit, each tool call fails with a message to the model, so that the run goes on.
 *
 * @example
 * const model = wrapLanguageModel({ model: openai('gpt-4o-mini'), middleware: repairMiddleware() });
 * const { output } = await generateText({ model, prompt, output: Output.object({ schema }) });
 */
export function repairMiddleware(options: ModelRepairOptions = {}): LanguageModelMiddleware {
  checkOptionNames('repairMiddleware', options, [...REPAIR_OPTIONS, 'repairStreams']);
  const { repairStreams = true, ...rules } = options;
  checkCount('maxAttempts', rules.maxAttempts, 1);
  checkFunction('onEvent', rules.onEvent);
  if (typeof repairStreams !== 'boolean')
    throw mustBe('repairStreams', 'true or false', repairStreams);
  return {
    specificationVersion: 'v4',
    async wrapGenerate({ model, params }) {
      const reply = refuseCutOffCalls(await model.doGenerate(params), rules);
      if (params.responseFormat?.type !== 'json') return reply;
      return repairReply(reply, model, params, rules);
    },
    wrapStream({ model, params }) {
      let isCorrecting = false;
      return relayStream({
        params,
        async parts(open, abortSignal) {
          const request = { ...params, abortSignal };
          const parts = refuseCutOffParts(await open(model, request), rules);
          const isRepaired = repairStreams && params.responseFormat?.type === 'json';
          function askAgain(again: Params): Promise<AsyncIterable<Part>> {
            isCorrecting = true;
            return open(model, again);
          }
          return isRepaired ? repairStream(parts, askAgain, request, rules) : parts;
        },
        isFatal: (error) => isCorrecting || isOurs(error),
      });
    },
  };
}
