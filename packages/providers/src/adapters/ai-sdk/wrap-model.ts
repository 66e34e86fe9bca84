// Puts middleware around a model without loading `ai`, which an application on Mastra may lack.

import { mustBe } from '@agentrig/internal/arguments';
import type { LanguageModelMiddleware } from 'ai';
import { upgradeModel } from './compat/older-models.js';
import type { Model, Params } from './types.js';

/** The members of a middleware that agentrig's own have. */
export type Middleware = Pick<
  LanguageModelMiddleware,
  'transformParams' | 'wrapGenerate' | 'wrapStream'
>;

/** What is read of a value that may not be a model at all. */
interface MaybeModel {
  readonly specificationVersion?: string;
  readonly doGenerate?: unknown;
  readonly doStream?: unknown;
}

/** Refuses all but a language model of specification v2 or later. `name` is the argument's. */
export function checkedModel(name: string, model: unknown): Model {
  const { specificationVersion, doGenerate, doStream }: MaybeModel = model ?? {};
  if (typeof (doGenerate ?? doStream) === 'function' && specificationVersion !== 'v1') {
    return model as Model;
  }
  throw mustBe(
    name,
    "an AI SDK language model of specification v2 or later, such as openai('gpt-4o')",
    model,
  );
}

/**
 * The model inside `middleware`, outermost first. The result has the model's specification, so that
 * its caller writes prompts that the model can read. A model of v2 becomes one of v3.
 */
export function wrapModel(model: Model, ...middleware: readonly Middleware[]): Model {
  return middleware.reduceRight(wrapOnce, upgradeModel(model));
}

function wrapOnce(model: Model, { transformParams, wrapGenerate, wrapStream }: Middleware): Model {
  async function callOf(type: 'generate' | 'stream', given: Params) {
    const params = transformParams ? await transformParams({ type, params: given, model }) : given;
    return {
      model,
      params,
      doGenerate: () => model.doGenerate(params),
      doStream: () => model.doStream(params),
    };
  }
  return {
    specificationVersion: model.specificationVersion,
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    async doGenerate(params) {
      const call = await callOf('generate', params);
      return wrapGenerate ? wrapGenerate(call) : call.doGenerate();
    },
    async doStream(params) {
      const call = await callOf('stream', params);
      return wrapStream ? wrapStream(call) : call.doStream();
    },
  };
}
