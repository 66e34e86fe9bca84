import { gateway, type LanguageModel, wrapLanguageModel } from 'ai';
import { mustBe } from '../arguments.js';
import { readProperty } from '../unknown-values.js';
import type { Model } from './types.js';

/** Whatever `generateText` takes as its `model`, as a model of the current specification. */
export function resolveModel(name: string, model: LanguageModel): Model {
  const resolved =
    typeof model === 'string'
      ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model)
      : model;
  const isModel =
    typeof (readProperty(resolved, 'doGenerate') ?? readProperty(resolved, 'doStream')) ===
    'function';
  if (!isModel || readProperty(resolved, 'specificationVersion') === 'v1') {
    throw mustBe(
      name,
      "an AI SDK language model of specification v2 or later, such as openai('gpt-4o')",
      model,
    );
  }
  return wrapLanguageModel({ model: resolved, middleware: [] });
}
