// What LangChain's integrations each do in their own way. Tested on @langchain/openai 1.8.5,
// anthropic 1.6.6, google-genai 2.3.7, groq 1.3.1 and ollama 1.3.1.
// One whose retries or response format is not recognized gives a warning.

import { readProperty } from '@agentrig/internal/unknown-values';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AsyncCaller } from '@langchain/core/utils/async_caller';
import { asFields, type Fields } from '../../../fields.js';
import { warnOnce } from '../../warn-once.js';
import type { BareModel, CallOptions } from '../types.js';

const END_WITH_A_REASON = ['anthropic', 'googlegenerativeai', 'groq', 'ollama'];
const IGNORE_THE_RETRY_OPTION = ['googlegenerativeai', 'groq'];

interface GoogleClient {
  generateContentStream?(...args: unknown[]): Promise<{ readonly response?: Promise<unknown> }>;
}

/** ChatOpenAI, and the classes for Azure, DeepSeek, xAI and others that are built on its base. */
function isOpenAiModel(model: BaseChatModel): boolean {
  return '_getResponseFormat' in model && 'clientConfig' in model;
}

/** A model that never sends a finish reason would have each of its streams taken for cut off. */
export function marksItsEnd(model: BaseChatModel): boolean {
  return isOpenAiModel(model) || END_WITH_A_REASON.includes(model._llmType());
}

/** What the model adds to each request as it is, which may include tools. */
export function extraParamsOf(model: BaseChatModel): Fields {
  return asFields(readProperty(model, 'modelKwargs') ?? readProperty(model, 'invocationKwargs'));
}

/** LangChain would make seven requests for each of our attempts. The user's model is not changed. */
export function withoutRetries({ model, options }: BareModel): BareModel {
  if (!IGNORE_THE_RETRY_OPTION.includes(model._llmType())) {
    return { model, options: { ...options, maxRetries: 0 } };
  }
  if (!('maxRetries' in model.caller)) {
    warnOnce(
      `agentrig cannot turn off the retries of this version of ${model.getName()}, which multiply its own. Set maxRetries: 0 on the model.`,
    );
  }
  // The caller's queue is inherited, so `maxConcurrency` still holds.
  const caller: AsyncCaller = Object.create(model.caller, { maxRetries: { value: 0 } });
  const fields = { caller: { value: caller, writable: true }, ...googleClientOf(model) };
  return { model: Object.create(model, fields), options };
}

/**
 * Google's client gives a stream together with a promise of the whole response, which LangChain
 * drops. A stream that fails or is aborted would end the process as an unhandled rejection.
 */
function googleClientOf(model: BaseChatModel): PropertyDescriptorMap {
  const { client } = model as { readonly client?: GoogleClient };
  if (!client?.generateContentStream) return {};
  async function generateContentStream(...args: unknown[]): Promise<unknown> {
    const result = await client?.generateContentStream?.(...args);
    result?.response?.catch(() => {});
    return result;
  }
  const handling = Object.create(client, {
    generateContentStream: { value: generateContentStream },
  });
  return { client: { value: handling } };
}

/**
 * Given a JSON Schema format, ChatOpenAI has the client parse the reply, which throws away the text
 * and the usage of one that is cut off or not JSON. With these options it does not see the format,
 * yet sends the same request.
 */
export function withUnparsedFormat({ model, options }: BareModel): CallOptions {
  if (!isOpenAiModel(model) || readProperty(options.response_format, 'type') !== 'json_schema') {
    return options;
  }
  const { response_format, tools, text } = model.invocationParams(options);
  if (!text?.format && !response_format) {
    warnOnce(
      `agentrig does not know how this version of ${model.getName()} sends a response format, so an answer that is not JSON cannot be repaired. Update agentrig.`,
    );
    return options;
  }
  if (text) return { ...options, text: { ...text, format: { toJSON: () => text.format } } };
  return { ...options, tools, response_format: { toJSON: () => response_format } };
}
