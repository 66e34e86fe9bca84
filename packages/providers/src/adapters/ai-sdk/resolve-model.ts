import type { LanguageModel } from 'ai';
import { requireAiSdk } from './compat/installed-sdk.js';
import type { Model } from './types.js';
import { checkedModel, wrapModel } from './wrap-model.js';

/** Turns whatever `generateText` takes as its `model` into a model of the SDK's own specification. */
export function resolveModel(name: string, given: LanguageModel): Model {
  const { gateway, wrapLanguageModel } = requireAiSdk();
  const resolved =
    typeof given === 'string'
      ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(given)
      : given;
  // Version 7 converts an older model here. Version 6 leaves that to `wrapModel`.
  return wrapModel(wrapLanguageModel({ model: checkedModel(name, resolved), middleware: [] }));
}
