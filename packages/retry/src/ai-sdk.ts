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
 * Retries a model's calls, and its streams until their first content. The SDK does not retry what
 * this gives up on, and a stream that fails, stalls or ends early never passes for a whole answer.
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
 * Turns to each of `backups` in order while the trouble is the provider's. A stream moves on only
 * before its first content. Middleware listed after this one does not reach the backups.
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
 * Repairs a history that the model's provider would reject, on its way out. The application's
 * messages and its names for tools stay as they are. List it first, and wrap each backup too.
 *
 * @example
 * wrapLanguageModel({ model: claude, middleware: [historyMiddleware(), retryMiddleware()] });
 */
export function historyMiddleware(options: HistoryOptions = {}): LanguageModelMiddleware {
  requireAiSdk();
  return middlewareForHistory({ repair: historyRepair(options) });
}

/**
 * The messages with a result, which says that its outcome is unknown, for each call that has none.
 * The SDK throws on such a call before it reaches any model, so a wrapped model cannot do this. A
 * call that is waiting for its approval is left to the SDK.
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
