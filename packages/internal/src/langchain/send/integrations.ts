// What LangChain's integrations each do in their own way. The checks pin every entry.

import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AsyncCaller } from '@langchain/core/utils/async_caller';
import type { BareModel } from '../chat-plan.js';

const END_WITH_A_REASON = ['anthropic', 'googlegenerativeai', 'groq', 'ollama'];
const IGNORE_THE_RETRY_OPTION = ['googlegenerativeai', 'groq'];

/** ChatOpenAI, and the classes for Azure, DeepSeek, xAI and others that are built on its base. */
export function isOpenAiModel(model: BaseChatModel): boolean {
  return '_getResponseFormat' in model && 'clientConfig' in model;
}

/** A model that never sends a finish reason would have each of its streams taken for cut off. */
export function marksItsEnd(model: BaseChatModel): boolean {
  return isOpenAiModel(model) || END_WITH_A_REASON.includes(model._llmType());
}

/** LangChain would make seven requests for each of our attempts. The user's model is not changed. */
export function withoutRetries({ model, options }: BareModel): BareModel {
  if (!IGNORE_THE_RETRY_OPTION.includes(model._llmType())) {
    return { model, options: { ...options, maxRetries: 0 } };
  }
  // The caller's queue is inherited, so `maxConcurrency` still holds.
  const caller: AsyncCaller = Object.create(model.caller, { maxRetries: { value: 0 } });
  return { model: Object.create(model, { caller: { value: caller } }), options };
}
