// Takes apart the runnables that LangChain builds around a chat model, by fields that it does not
// document. A shape that is not recognized gives `undefined`, which every caller refuses.
// Tested on @langchain/core 1.5.1, @langchain/openai 1.8.5 and langchain 1.6.7.

import { isObject, readProperty } from '@agentrig/internal/unknown-values';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { mergeConfigs, type RunnableConfig } from '@langchain/core/runnables';
import type { BareModel, CallOptions } from '../types.js';

/** A `RunnableBinding` or a `RunnableSequence`. */
interface Composite {
  readonly bound?: unknown;
  readonly config?: RunnableConfig;
  readonly kwargs?: CallOptions;
  readonly configFactories?: readonly unknown[];
  readonly first?: unknown;
}

interface Integration extends BaseChatModel {
  /** ChatOpenAI binds by copying itself, with the options here. */
  readonly defaultOptions?: CallOptions;
  readonly streaming?: boolean;
  /** A model from `initChatModel` is a stand-in that picks the real one for each call. */
  _getModelInstance?(config: { configurable: unknown }): Promise<unknown>;
}

/** Takes apart what `bindTools` and `withConfig` return. `undefined` if no chat model is inside. */
export function unbind(runnable: unknown): BareModel | undefined {
  if (isChatModel(runnable)) return { model: runnable, options: runnable.defaultOptions ?? {} };
  if (!isObject(runnable)) return undefined;
  const { bound, config, kwargs, configFactories }: Composite = runnable;
  const inner = unbind(bound);
  // Listeners are made anew for each call, and would be lost.
  if (!inner || configFactories?.length) return undefined;
  return { model: inner.model, options: mergeConfigs(inner.options, config, kwargs) };
}

/** The model at the head of a pipeline, such as the one that `withStructuredOutput` returns. */
export function unbindHead(runnable: unknown): BareModel | undefined {
  if (!isObject(runnable)) return undefined;
  const { first, bound }: Composite = runnable;
  return unbind(runnable) ?? unbindHead(first ?? bound);
}

/** Splits the call options into LangChain's run config and the provider's options. */
export function splitOptions(bound: CallOptions & RunnableConfig): [RunnableConfig, CallOptions] {
  const { callbacks, tags, metadata, runName, configurable, timeout, signal, ...options } = bound;
  const config = Object.entries({
    callbacks,
    tags,
    metadata,
    runName,
    configurable,
    timeout,
    signal,
  });
  return [Object.fromEntries(config.filter(([, value]) => value !== undefined)), options];
}

/** The model that will really be called. */
export async function resolveModel(bare: BareModel, configurable: unknown): Promise<BareModel> {
  const model: Integration = bare.model;
  if (!model._getModelInstance) return bare;
  const picked = unbindHead(await model._getModelInstance({ configurable }));
  if (!picked) return bare;
  const [, options] = splitOptions(picked.options);
  return { model: picked.model, options: { ...options, ...bare.options } };
}

export function canStream(model: BaseChatModel): boolean {
  const isOverridden =
    model._streamResponseChunks !== BaseChatModel.prototype._streamResponseChunks;
  return isOverridden && !model.disableStreaming;
}

/** A model from `initChatModel` does not know until it is called. */
export function mayStream(model: Integration): boolean {
  return model._getModelInstance !== undefined || canStream(model);
}

/** Whether the model streams even when it is asked for a whole reply. */
export function alwaysStreams(model: Integration): boolean {
  return canStream(model) && model.streaming === true;
}

function isChatModel(value: unknown): value is Integration {
  return ['_generate', '_streamResponseChunks'].every(
    (method) => typeof readProperty(value, method) === 'function',
  );
}
