// A wrapped model must look like the provider's own to callbacks, caches and middleware, and must see
// each call's `configurable`. Both take protected methods of LangChain's base class.
// Tested on @langchain/core 1.0.1 and 1.5.1.
// If those change, wrapping a model throws.

import { invalidArgument } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import { BaseChatModel, type LangSmithParams } from '@langchain/core/language_models/chat_models';
import type { ModelProfile } from '@langchain/core/language_models/profile';
import type { Serialized } from '@langchain/core/load/serializable';
import type { MessageContent } from '@langchain/core/messages';
import { mergeConfigs, type RunnableConfig } from '@langchain/core/runnables';
import { asFields } from '../../../fields.js';
import type { BareModel, CallOptions } from '../types.js';

/** An override of a method that the base class no longer has would silently never be called. */
const OVERRIDDEN = [
  '_getSerializedCacheKeyParametersForCall',
  '_separateRunnableConfigFromCallOptionsCompat',
];

/** Carries `configurable` past the base class, which keeps it from `_generate` and its like. */
const CONFIGURABLE = /* @__PURE__ */ Symbol('configurable');

/** The `configurable` of the call that a `StandInModel` was given these options for. */
export function configurableOf(
  options: CallOptions & { readonly [CONFIGURABLE]?: unknown },
): unknown {
  return options[CONFIGURABLE];
}

/** What the provider is sent besides the messages, without the credentials of MCP servers. */
export function loggableParams({ model, options }: BareModel): Record<string, unknown> {
  // biome-ignore lint/complexity/useLiteralKeys: the method is protected.
  const params = model['_getInvocationParamsForTracing']?.(options);
  return params ? { ...params } : withoutCredentials({ ...model.invocationParams(options) });
}

/** For the versions of LangChain that have no method for this, and log the credentials. */
function withoutCredentials(params: Record<string, unknown>): Record<string, unknown> {
  const { tools, mcp_servers: servers } = params;
  const withoutKeys = (server: unknown): object => {
    const { headers: _, authorization: __, authorization_token: ___, ...rest } = asFields(server);
    return rest;
  };
  return {
    ...params,
    ...(Array.isArray(tools) && {
      tools: tools.map((tool) => (asFields(tool).type === 'mcp' ? withoutKeys(tool) : tool)),
    }),
    ...(Array.isArray(servers) && { mcp_servers: servers.map(withoutKeys) }),
  };
}

/** Shows itself to callbacks, caches and middleware as the model that it stands in for. */
export abstract class StandInModel extends BaseChatModel {
  readonly #bare: BareModel;
  readonly #config: RunnableConfig;

  /** `config` is what was bound to the model for LangChain's run, such as tags and callbacks. */
  constructor(bare: BareModel, config: RunnableConfig) {
    const missing = OVERRIDDEN.find((method) => !(method in BaseChatModel.prototype));
    if (missing) {
      throw invalidArgument(
        `agentrig cannot wrap chat models on this version of @langchain/core, whose BaseChatModel has no ${missing}. Update agentrig.`,
      );
    }
    const { callbacks, tags, metadata, verbose, cache, outputVersion } = bare.model;
    super({ callbacks, tags, metadata, verbose, cache, outputVersion });
    this.#bare = bare;
    this.#config = config;
  }

  _llmType(): string {
    // The base class asks before there is a model to ask.
    return #bare in this ? this.#bare.model._llmType() : 'agentrig';
  }

  /** Older agents tell by this whether the model has structured output of its own. */
  get model(): unknown {
    return readProperty(this.#bare.model, 'model');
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
    const params = loggableParams({ model: this.#bare.model, options: this.#withBound(options) });
    return params as ReturnType<this['invocationParams']>;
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

  protected override _separateRunnableConfigFromCallOptionsCompat(
    options?: CallOptions,
  ): [RunnableConfig, this['ParsedCallOptions']] {
    const merged = mergeConfigs(this.#config, options);
    const [config, callOptions] = super._separateRunnableConfigFromCallOptionsCompat(merged);
    return [config, { ...callOptions, [CONFIGURABLE]: config.configurable }];
  }

  #withBound(options: CallOptions | undefined): CallOptions {
    return { ...this.#bare.options, ...options };
  }
}
