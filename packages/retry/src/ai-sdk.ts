import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import {
  answerInterruptedCalls,
  middlewareForFallback,
  middlewareForHistory,
  middlewareForLayer,
  requireAiSdk,
  resolveModel,
} from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModel, LanguageModelMiddleware, ModelMessage } from 'ai';
import {
  type HistoryOptions,
  historyRepair,
  historyShrink,
  withoutShrink,
} from './history/policy.js';
import { modelFallback } from './model-fallback.js';
import type { FallbackOptions, RetryPolicy } from './options.js';
import { retryLayer } from './retry-layer.js';

/**
 * Retries a model's calls, and its streams until their first content. A stream that fails, stalls
 * or ends early after that is an error. Final errors get `isRetryable: false`, so that the SDK does
 * not retry them as well.
 *
 * @example
 * const model = wrapLanguageModel({
 *   model: openai('gpt-4o-mini'),
 *   middleware: retryMiddleware({ deadlineMs: 60_000, stallMs: 10_000 }),
 * });
 */
export function retryMiddleware(policy: RetryPolicy = {}): LanguageModelMiddleware {
  requireAiSdk();
  const retrying = middlewareForLayer(retryLayer(withoutShrink(policy)), { retries: true });
  const shrink = historyShrink(policy);
  return shrink ? middlewareForHistory({ shrink }, { retrying }) : retrying;
}

/**
 * Tries each of `backups` in order after an outage, a rate limit, a spent quota or exhausted
 * retries. A stream falls back only before its first content. Middleware listed after this one does
 * not reach the backups, so wrap each backup too.
 *
 * @example
 * const backup = wrapLanguageModel({ model: claude, middleware: retryMiddleware() });
 * wrapLanguageModel({ model: gpt, middleware: [fallbackMiddleware([backup]), retryMiddleware()] });
 */
export function fallbackMiddleware(
  backups: readonly LanguageModel[],
  options: FallbackOptions = {},
): LanguageModelMiddleware {
  if (!Array.isArray(backups) || backups.length === 0) {
    throw mustBe('backups', 'a non-empty array of language models', backups);
  }
  const fallback = modelFallback(withoutShrink(options));
  const shrink = historyShrink(options);
  return middlewareForFallback(
    fallback,
    backups.map((backup, index) => resolveModel(`backups[${index}]`, backup)),
    shrink && middlewareForHistory({ shrink }),
  );
}

/**
 * Repairs an outgoing history that the provider would reject, as `repairHistory` does. Your own
 * messages and tool names are not changed. List it before `retryMiddleware`, and wrap each backup
 * too.
 *
 * @example
 * wrapLanguageModel({ model: claude, middleware: [historyMiddleware(), retryMiddleware()] });
 */
export function historyMiddleware(options: HistoryOptions = {}): LanguageModelMiddleware {
  requireAiSdk();
  return middlewareForHistory({ repair: historyRepair(options) });
}

/**
 * Returns the messages with a result added for each tool call that has none. The result says that
 * the outcome is unknown. Middleware cannot do this, because the SDK throws on such a call before
 * it reaches the model. A call that is waiting for approval is left as it is.
 *
 * @example
 * await generateText({ model, tools, messages: repairMessages([...stored, question]) });
 */
export function repairMessages(
  messages: readonly ModelMessage[],
  options: Pick<HistoryOptions, 'onEvent'> = {},
): ModelMessage[] {
  if (!Array.isArray(messages)) throw mustBe('messages', 'an array', messages);
  checkOptionNames('repairMessages', options, ['onEvent']);
  const { messages: repaired, repairs } = answerInterruptedCalls(messages);
  if (repairs.length > 0) {
    emit(options.onEvent, { type: 'retry.history_repaired', model: undefined, repairs });
  }
  return repaired;
}
