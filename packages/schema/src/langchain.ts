import {
  type ChatModel,
  type ChatModelLike,
  type PlainMiddleware,
  refuseUncalled,
  wrapChatModel,
  wrappingMiddleware,
} from '@agentrig/providers/internal/langchain';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { modelRepair, type RepairOptions } from './structured/model-repair.js';

export {
  BrokenToolCallError,
  type ChatModel,
  type PlainMiddleware,
} from '@agentrig/providers/internal/langchain';

/** Options of `repairChatModel` and `repairMiddleware`. Those of `structuredCall` mean the same here. */
export type ModelRepairOptions = RepairOptions;

/**
 * A chat model that repairs its structured output. If local repair fails, it shows the model every
 * violation and asks again.
 *
 * It also repairs the syntax of tool arguments when their meaning is certain. Other broken
 * arguments are sent back to the model.
 *
 * @example
 * const receipt = await repairChatModel(model).withStructuredOutput(receiptSchema).invoke(prompt);
 */
export function repairChatModel<Options extends BaseChatModelCallOptions>(
  model: ChatModelLike<Options>,
  options: ModelRepairOptions = {},
): ChatModel<Options> {
  return wrapChatModel(model, { repair: modelRepair('repairChatModel', options) });
}

/**
 * `repairChatModel` as middleware for `createAgent`, where it covers `responseFormat`.
 *
 * @example
 * createAgent({ model, tools, responseFormat: receiptSchema, middleware: [repairMiddleware()] });
 */
export function repairMiddleware(options: ModelRepairOptions = {}): PlainMiddleware {
  return wrappingMiddleware('AgentrigRepair', { repair: modelRepair('repairMiddleware', options) });
}
repairMiddleware.wrapModelCall = refuseUncalled('repairMiddleware');
