import { BaseChatModel, type LangSmithParams } from '@langchain/core/language_models/chat_models';
import type { ModelProfile } from '@langchain/core/language_models/profile';
import type { Serialized } from '@langchain/core/load/serializable';
import type { MessageContent } from '@langchain/core/messages';
import type { BareModel, CallOptions } from './chat-plan.js';
import { loggableParams } from './describe/describe-request.js';

/** Shows itself to callbacks, caches and middleware as the model that it stands in for. */
export abstract class StandInModel extends BaseChatModel {
  readonly #bare: BareModel;

  constructor(bare: BareModel) {
    const { callbacks, tags, metadata, verbose, cache, outputVersion } = bare.model;
    super({ callbacks, tags, metadata, verbose, cache, outputVersion });
    this.#bare = bare;
  }

  _llmType(): string {
    // The base class asks before there is a model to ask.
    return #bare in this ? this.#bare.model._llmType() : 'agentrig';
  }

  override get profile(): ModelProfile {
    return this.#bare.model.profile;
  }

  override getName(suffix?: string): string {
    return this.#bare.model.getName(suffix);
  }

  override toJSON(): Serialized {
    return this.#bare.model.toJSON();
  }

  override getNumTokens(content: MessageContent): Promise<number> {
    return this.#bare.model.getNumTokens(content);
  }

  override getLsParams(options: CallOptions): LangSmithParams {
    return this.#bare.model.getLsParams(this.#withBound(options));
  }

  override invocationParams(options?: CallOptions): unknown {
    return this.#bare.model.invocationParams(this.#withBound(options));
  }

  protected override _getInvocationParamsForTracing(
    options?: CallOptions,
  ): ReturnType<this['invocationParams']> {
    return Object(loggableParams({ model: this.#bare.model, options: this.#withBound(options) }));
  }

  protected override _getCallOptionsForTracing(
    options: CallOptions,
    params: unknown,
  ): this['ParsedCallOptions'] {
    // biome-ignore lint/complexity/useLiteralKeys: the method is protected.
    return this.#bare.model['_getCallOptionsForTracing'](this.#withBound(options), params);
  }

  override _getSerializedCacheKeyParametersForCall(options: CallOptions): string {
    return this.#bare.model._getSerializedCacheKeyParametersForCall(this.#withBound(options));
  }

  #withBound(options: CallOptions | undefined): CallOptions {
    return { ...this.#bare.options, ...options };
  }
}
