import {
  type ChatModel,
  type ChatModelLike,
  type PlainMiddleware,
  refuseUncalled,
  type Wrapping,
  wrapChatModel,
  wrappingMiddleware,
} from '@agentrig/providers/internal/langchain';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

export type { ChatModel, PlainMiddleware } from '@agentrig/providers/internal/langchain';

/**
 * A chat model that reserves money before each request, and counts the real cost afterwards. A
 * request that does not fit a budget is not sent, and throws `BudgetExceededError`.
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
  return wrapChatModel(model, metering(tracker, options));
}

/**
 * `costChatModel` as middleware for `createAgent`. It counts every retry and backup model of
 * `@agentrig/retry`, wherever it is listed. To list it twice, rename one:
 * `{ ...costMiddleware(other), name: 'TeamCost' }`.
 *
 * @example
 * createAgent({ model, tools, middleware: [costMiddleware(tracker, { label: 'support' })] });
 */
export function costMiddleware(tracker: CostMeter, options?: MeteringOptions): PlainMiddleware {
  return wrappingMiddleware('AgentrigCost', metering(tracker, options));
}
costMiddleware.wrapModelCall = refuseUncalled('costMiddleware');

function metering(tracker: CostMeter, options: MeteringOptions | undefined): Wrapping {
  return { layer: { kind: 'cost', owner: tracker, layer: costLayer(tracker, options) } };
}
