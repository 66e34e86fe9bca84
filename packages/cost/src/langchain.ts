import { addLayer, planOf, shareLayer } from '@agentrig/internal/langchain/amend-plan';
import type { ChatModel, ChatModelLike } from '@agentrig/internal/langchain/chat-model-types';
import type { PlannedLayer } from '@agentrig/internal/langchain/chat-plan';
import {
  modelMiddleware,
  type PlainMiddleware,
} from '@agentrig/internal/langchain/model-middleware';
import { refuseUncalled } from '@agentrig/internal/langchain/refuse-uncalled';
import { wrappedModel } from '@agentrig/internal/langchain/wrapped-model';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/**
 * A chat model that reserves the worst case before each request and settles what was used after
 * it. A request that would pass a budget is not sent, and throws `BudgetExceededError`.
 *
 * @example
 * const tracker = new CostTracker({ budgetUsd: 5 });
 * const model = costChatModel(tracker, new ChatOpenAI({ model: 'gpt-4o-mini', maxTokens: 1000 }));
 */
export function costChatModel<Options extends BaseChatModelCallOptions>(
  tracker: CostMeter,
  model: ChatModelLike<Options>,
  options?: MeteringOptions,
): ChatModel<Options> {
  const layer = metering(tracker, options);
  return wrappedModel(addLayer(planOf(model), layer));
}

/**
 * `costChatModel` as middleware for `createAgent`.
 *
 * @example
 * createAgent({ model, tools, middleware: [costMiddleware(tracker, { label: 'support' })] });
 */
export function costMiddleware(tracker: CostMeter, options?: MeteringOptions): PlainMiddleware {
  const layer = metering(tracker, options);
  return modelMiddleware('AgentrigCost', (plan) => shareLayer(plan, layer));
}
costMiddleware.wrapModelCall = refuseUncalled('costMiddleware');

function metering(tracker: CostMeter, options: MeteringOptions | undefined): PlannedLayer {
  return { kind: 'cost', owner: tracker, layer: costLayer(tracker, options) };
}
