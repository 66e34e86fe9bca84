import { checkCount, checkFunction, checkOptionNames } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import { planOf } from '@agentrig/internal/langchain/amend-plan';
import type { ChatModel, ChatModelLike } from '@agentrig/internal/langchain/chat-model-types';
import type { ChatPlan } from '@agentrig/internal/langchain/chat-plan';
import {
  modelMiddleware,
  type PlainMiddleware,
} from '@agentrig/internal/langchain/model-middleware';
import { refuseUncalled } from '@agentrig/internal/langchain/refuse-uncalled';
import { wrappedModel } from '@agentrig/internal/langchain/wrapped-model';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { REPAIR_OPTIONS } from '../option-names.js';
import type { StructuredCallOptions } from '../structured/types.js';
import { outputRepair } from './output-repair.js';

/** Options of `repairChatModel` and `repairMiddleware`. They mean what they do in `structuredCall`. */
export type ModelRepairOptions = Pick<StructuredCallOptions, (typeof REPAIR_OPTIONS)[number]>;

/**
 * A chat model whose structured answers are repaired locally, or else sent back to the model with
 * every violation. A tool call whose arguments are cut off or not JSON is sent back too, never run.
 *
 * @example
 * const receipt = await repairChatModel(model).withStructuredOutput(receiptSchema).invoke(prompt);
 */
export function repairChatModel<Options extends BaseChatModelCallOptions>(
  model: ChatModelLike<Options>,
  options: ModelRepairOptions = {},
): ChatModel<Options> {
  return wrappedModel(addRepair(planOf(model), repairs('repairChatModel', options)));
}

/**
 * `repairChatModel` as middleware for `createAgent`, where it covers `responseFormat`.
 *
 * @example
 * createAgent({ model, tools, responseFormat: receiptSchema, middleware: [repairMiddleware()] });
 */
export function repairMiddleware(options: ModelRepairOptions = {}): PlainMiddleware {
  const repairing = repairs('repairMiddleware', options);
  return modelMiddleware('AgentrigRepair', (plan) => addRepair(plan, repairing));
}
repairMiddleware.wrapModelCall = refuseUncalled('repairMiddleware');

type Repairs = Pick<ChatPlan, 'callRepair' | 'outputRepair'>;

/** As with the layers, what the model was given first holds. */
function addRepair(plan: ChatPlan, repairing: Repairs): ChatPlan {
  return plan.outputRepair ? plan : { ...plan, ...repairing };
}

function repairs(owner: string, options: ModelRepairOptions): Repairs {
  checkOptionNames(owner, options, REPAIR_OPTIONS);
  const { maxAttempts = 3, onEvent } = options;
  checkCount('maxAttempts', maxAttempts, 1);
  checkFunction('onEvent', onEvent);
  return {
    outputRepair: outputRepair(maxAttempts, options),
    callRepair: {
      maxAttempts,
      onRejected({ attempt, reason }) {
        emit(onEvent, { type: 'schema.rejected', sample: 1, attempt, reason, issueCount: 0 });
      },
    },
  };
}
