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
import type { RetryPolicy } from '../options.js';
import { retryLayer } from '../retry-layer.js';

/**
 * A chat model that retries by this policy in place of LangChain's own. A stream that stalls or
 * ends early is retried before its first content, and is an error after it.
 *
 * @example
 * const model = retryChatModel(new ChatOpenAI('gpt-4o-mini'), { stallMs: 10_000 }).bindTools(tools);
 */
export function retryChatModel<Options extends BaseChatModelCallOptions>(
  model: ChatModelLike<Options>,
  policy: RetryPolicy = {},
): ChatModel<Options> {
  return wrappedModel(addLayer(planOf(model), retries(policy)));
}

/**
 * `retryChatModel` as middleware for `createAgent`.
 *
 * @example
 * createAgent({ model, tools, middleware: [retryMiddleware({ deadlineMs: 60_000 })] });
 */
export function retryMiddleware(policy: RetryPolicy = {}): PlainMiddleware {
  const layer = retries(policy);
  return modelMiddleware('AgentrigRetry', (plan) => shareLayer(plan, layer));
}
retryMiddleware.wrapModelCall = refuseUncalled('retryMiddleware');

function retries(policy: RetryPolicy): PlannedLayer {
  return { kind: 'retry', owner: policy, layer: retryLayer(policy) };
}
