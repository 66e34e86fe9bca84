import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { mergeConfigs, type RunnableConfig } from '@langchain/core/runnables';
import { readProperty } from '../unknown-values.js';
import type { BareModel, CallOptions } from './chat-plan.js';

/** Takes apart what `bindTools` and `withConfig` return. `undefined` if no chat model is inside. */
export function unbind(runnable: unknown): BareModel | undefined {
  if (isChatModel(runnable)) {
    // ChatOpenAI binds by copying itself.
    return { model: runnable, options: Object(readProperty(runnable, 'defaultOptions')) };
  }
  const bound = readProperty(runnable, 'bound');
  const inner = bound === undefined ? undefined : unbind(bound);
  // Listeners are made anew for each call, and would be lost.
  if (!inner || readProperty(readProperty(runnable, 'configFactories'), 'length')) return undefined;
  const own = ['config', 'kwargs'].map((key) => Object(readProperty(runnable, key)));
  return { model: inner.model, options: mergeConfigs(inner.options, ...own) };
}

/** The model at the head of a pipeline, such as the one that `withStructuredOutput` returns. */
export function unbindHead(runnable: unknown): BareModel | undefined {
  if (runnable === undefined) return undefined;
  const head = readProperty(runnable, 'first') ?? readProperty(runnable, 'bound');
  return unbind(runnable) ?? unbindHead(head);
}

/** Parts what is for LangChain's run from what is for the provider. */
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

/** A model from `initChatModel` is a stand-in that picks the real one for each call. */
export async function resolveModel(bare: BareModel, configurable: unknown): Promise<BareModel> {
  const pick = readProperty(bare.model, '_getModelInstance');
  if (typeof pick !== 'function') return bare;
  const picked = unbindHead(await pick.call(bare.model, { configurable }));
  if (!picked) return bare;
  const [, options] = splitOptions(picked.options);
  return { model: picked.model, options: { ...options, ...bare.options } };
}

function isChatModel(value: unknown): value is BaseChatModel {
  return ['_generate', '_streamResponseChunks'].every(
    (method) => typeof readProperty(value, method) === 'function',
  );
}
