import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { addBackups, planOf } from '@agentrig/internal/langchain/amend-plan';
import type { ChatModel, ChatModelLike } from '@agentrig/internal/langchain/chat-model-types';
import type { ChatPlan, Fallback } from '@agentrig/internal/langchain/chat-plan';
import {
  modelMiddleware,
  type PlainMiddleware,
} from '@agentrig/internal/langchain/model-middleware';
import { refuseUncalled } from '@agentrig/internal/langchain/refuse-uncalled';
import { wrappedModel } from '@agentrig/internal/langchain/wrapped-model';
import { streamWithAnySignal, withAnySignal } from '@agentrig/internal/signals';
import type { BaseChatModelCallOptions } from '@langchain/core/language_models/chat_models';
import { streamWithFallback, withFallback } from '../fallback.js';
import { checkOptions, FALLBACK_CHECKS, type FallbackOptions } from '../options.js';

/**
 * A chat model that asks each of `models` in turn while the trouble is the provider's. They may be
 * of different providers: `bindTools` and `withStructuredOutput` reach each in its own format.
 *
 * @example
 * const model = retryChatModel(fallbackChatModel([gpt, claude])).bindTools(tools);
 */
export function fallbackChatModel<Options extends BaseChatModelCallOptions>(
  models: readonly [ChatModelLike<Options>, ...ChatModelLike[]],
  options: FallbackOptions = {},
): ChatModel<Options> {
  const [primary, ...backups] = plansOf('models', models);
  if (hasTools(primary) && !backups.every(hasTools)) {
    throw invalidArgument(
      'The first model has tools bound and a fallback has none, so it would answer without them. Pass the models unbound, and call bindTools on the result.',
    );
  }
  return wrappedModel(addBackups(primary, backups, fallbackBy(options)));
}

/**
 * Middleware for `createAgent` that turns to `backups` when the agent's own model fails.
 *
 * @example
 * createAgent({ model: gpt, tools, middleware: [fallbackMiddleware([claude]), retryMiddleware()] });
 */
export function fallbackMiddleware(
  backups: readonly ChatModelLike[],
  options: FallbackOptions = {},
): PlainMiddleware {
  const plans = plansOf('backups', backups);
  const fallback = fallbackBy(options);
  return modelMiddleware('AgentrigFallback', (plan) => addBackups(plan, plans, fallback));
}
fallbackMiddleware.wrapModelCall = refuseUncalled('fallbackMiddleware');

function plansOf(name: string, models: readonly unknown[]): [ChatPlan, ...ChatPlan[]] {
  if (!Array.isArray(models) || models.length === 0) {
    throw mustBe(name, 'a non-empty array of chat models', models);
  }
  return [planOf(models[0]), ...models.slice(1).map(planOf)];
}

function hasTools({ routes: [{ options }] }: ChatPlan): boolean {
  return options.tools !== undefined;
}

function fallbackBy(options: FallbackOptions): Fallback {
  checkOptions(options, FALLBACK_CHECKS);
  return {
    call: (candidates, caller) =>
      withAnySignal(options.signal, caller, (signal) =>
        withFallback(candidates, { ...options, signal }),
      ),
    stream: (candidates, { signal: caller, isContent }) =>
      streamWithAnySignal(options.signal, caller, (signal) =>
        streamWithFallback(candidates, { ...options, isContent, signal }),
      ),
  };
}
