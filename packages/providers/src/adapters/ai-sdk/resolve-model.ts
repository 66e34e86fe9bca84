import { mustBe } from '@agentrig/internal/arguments';
import { gateway, type LanguageModel, wrapLanguageModel } from 'ai';
import type { Model } from './types.js';

/** What is read of a value that may not be a model at all. */
interface MaybeModel {
  readonly specificationVersion?: string;
  readonly doGenerate?: unknown;
  readonly doStream?: unknown;
}

/** Turns whatever `generateText` takes as its `model` into a model of the current specification. */
export function resolveModel(name: string, model: LanguageModel): Model {
  const resolved =
    typeof model === 'string'
      ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model)
      : model;
  const { specificationVersion, doGenerate, doStream }: MaybeModel = resolved ?? {};
  if (typeof (doGenerate ?? doStream) !== 'function' || specificationVersion === 'v1') {
    throw mustBe(
      name,
      "an AI SDK language model of specification v2 or later, such as openai('gpt-4o')",
      model,
    );
  }
  return wrapLanguageModel({ model: resolved, middleware: [] });
}
