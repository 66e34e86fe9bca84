import { mustBe } from '@agentrig/internal/arguments';
import {
  type ChatModel,
  type ChatModelLike,
  historyLayer,
  type PlainMiddleware,
  refuseUncalled,
  type Wrapping,
  wrapChatModel,
  wrappingMiddleware,
} from '@agentrig/providers/internal/langchain';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import {
  type HistoryOptions,
  historyRepair,
  historyShrink,
  withoutShrink,
} from './history/policy.js';
import { modelFallback } from './model-fallback.js';
import type { FallbackOptions, RetryPolicy } from './options.js';
import { retryLayer } from './retry-layer.js';

export type { ChatModel, PlainMiddleware } from '@agentrig/providers/internal/langchain';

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
  return wrapChatModel(model, retries(policy));
}

/**
 * `retryChatModel` as middleware for `createAgent`. It also covers the backups of
 * `fallbackMiddleware`, in whichever order the two are listed.
 *
 * @example
 * createAgent({ model, tools, middleware: [retryMiddleware({ deadlineMs: 60_000 })] });
 */
export function retryMiddleware(policy: RetryPolicy = {}): PlainMiddleware {
  return wrappingMiddleware('AgentrigRetry', retries(policy));
}
retryMiddleware.wrapModelCall = refuseUncalled('retryMiddleware');

/**
 * A chat model that tries each of `models` in order after an outage, a rate limit, a spent quota or
 * exhausted retries. The models may be from different providers: `bindTools` and
 * `withStructuredOutput` reach each in its own format.
 *
 * @example
 * const model = retryChatModel(fallbackChatModel([gpt, claude])).bindTools(tools);
 */
export function fallbackChatModel<Options extends BaseChatModelCallOptions>(
  models: readonly [ChatModelLike<Options>, ...ChatModelLike[]],
  options: FallbackOptions = {},
): ChatModel<Options> {
  checkModels('models', models);
  const [first, ...backups] = models;
  return wrapChatModel(first, fallbacks(backups, options));
}

/**
 * Middleware for `createAgent` that tries `backups` in order when the agent's own model fails.
 *
 * @example
 * createAgent({ model: gpt, tools, middleware: [fallbackMiddleware([claude]), retryMiddleware()] });
 */
export function fallbackMiddleware(
  backups: readonly ChatModelLike[],
  options: FallbackOptions = {},
): PlainMiddleware {
  checkModels('backups', backups);
  return wrappingMiddleware('AgentrigFallback', fallbacks(backups, options));
}
fallbackMiddleware.wrapModelCall = refuseUncalled('fallbackMiddleware');

/**
 * A chat model that repairs an outgoing history that the provider would reject, as `repairHistory`
 * does. It covers each model of a `fallbackChatModel`. The graph's state and your tool names are
 * not changed.
 *
 * @example
 * const model = historyChatModel(fallbackChatModel([kimi, claude])).bindTools(tools);
 */
export function historyChatModel<Options extends BaseChatModelCallOptions>(
  model: ChatModelLike<Options>,
  options: HistoryOptions = {},
): ChatModel<Options> {
  return wrapChatModel(model, repairs(options));
}

/**
 * `historyChatModel` as middleware for `createAgent`.
 *
 * @example
 * createAgent({ model, tools, checkpointer, middleware: [historyMiddleware()] });
 */
export function historyMiddleware(options: HistoryOptions = {}): PlainMiddleware {
  return wrappingMiddleware('AgentrigHistory', repairs(options));
}
historyMiddleware.wrapModelCall = refuseUncalled('historyMiddleware');

function retries(policy: RetryPolicy): Wrapping {
  const layer = retryLayer(withoutShrink(policy));
  const history = { shrink: historyShrink(policy) };
  return { layer: { kind: 'retry', owner: policy, layer, history } };
}

function fallbacks(backups: readonly ChatModelLike[], options: FallbackOptions): Wrapping {
  const fallback = modelFallback(withoutShrink(options));
  const shrink = historyShrink(options);
  return { backups, fallback, layer: shrink && historyLayer({ shrink }) };
}

function repairs(options: HistoryOptions): Wrapping {
  return { layer: historyLayer({ repair: historyRepair(options) }) };
}

function checkModels(name: string, models: unknown): void {
  if (!Array.isArray(models) || models.length === 0) {
    throw mustBe(name, 'a non-empty array of chat models', models);
  }
}
