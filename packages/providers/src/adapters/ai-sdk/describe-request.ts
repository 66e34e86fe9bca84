// Describes a call to an AI SDK model before it is made.

import { defineMark } from '@agentrig/internal/mark';
import type { ModelPricer, ModelRequest } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { Fields } from '../../fields.js';
import { TIER_HEADER } from '../../formats/gemini/billing.js';
import { termsOfRequest } from '../../read/bill.js';
import { offeredTool } from './offered-tools.js';
import type { Model, Params } from './types.js';

/** On a call's parameters: carries a metering middleware's prices to a tracing one inside it. */
const COST_OF = /* @__PURE__ */ defineMark<ModelPricer>('ai-sdk.cost-of');

export function priced(params: Params, costOf: ModelPricer | undefined): Params {
  return costOf ? { ...params, ...COST_OF.with(costOf) } : params;
}

/** The gateway and the models of `ai/test` have no prices of their own: the model's id decides. */
const AT_LIST_PRICE = ['gateway', 'mock-provider'];

/** Who bills a model's calls, as far as its provider's name shows. */
export function vendorOf({ provider }: { readonly provider: string }): string | undefined {
  const [vendor = ''] = provider.split('.');
  return AT_LIST_PRICE.includes(vendor) ? undefined : vendor;
}

/** Vertex's models are named `google.vertex…`, and the gateway bills under no name of its own. */
export function apiOf({ provider }: { readonly provider: string }): string | undefined {
  if (provider.startsWith('google.vertex')) return 'vertex';
  return provider === 'gateway' ? provider : undefined;
}

export function describeRequest(model: Model, params: Params): ModelRequest {
  const { abortSignal, headers: _headers, ...decisive } = params;
  const { prompt, tools = [], responseFormat } = params;
  const options = ownOptions(model, params);
  const terms = termsOfRequest(asWireBody(params, options));
  const limit = outputLimit(params, options);
  return {
    ...terms,
    model: model.modelId,
    vendor: vendorOf(model),
    api: apiOf(model),
    operation: model.provider.endsWith('.completion') ? 'text_completion' : undefined,
    messages: prompt,
    specs: responseFormat?.type === 'json' ? [...tools, responseFormat] : tools,
    maxOutputTokens: limit && limit * (terms.choices ?? 1),
    // Only a call shows who runs a provider's tool: its shell and editor are the application's.
    toolNames: tools.map(({ name }) => name),
    offeredTool: (name) => offeredTool(params, name),
    signal: abortSignal,
    costOf: COST_OF.readFrom(params),
    identity: () => decisive,
  };
}

/** Providers also read their options under the name of the format that they speak. */
const OPTION_KEYS = new Map([
  ['azure', ['openai']],
  ['amazon-bedrock', ['bedrock', 'amazonBedrock']],
  ['bedrock', ['anthropic']],
  ['vertex', ['anthropic', 'google', 'googleVertex']],
  ['googleVertex', ['anthropic', 'google', 'vertex']],
]);

/** With fallbacks, a call carries options for several providers. */
function ownOptions({ provider, modelId }: Model, { providerOptions }: Params): Fields {
  const name = provider === 'gateway' ? modelId : provider.replace('google.vertex', 'vertex');
  const [vendor = ''] = name.split(/[./]/);
  const keys = [...(OPTION_KEYS.get(vendor) ?? []), vendor];
  return Object.assign({}, ...keys.map((key) => providerOptions?.[key]));
}

/** The options that decide the bill, under the names that they have on the wire. */
function asWireBody(params: Params, options: Fields): Fields {
  const { tools = [], reasoning, headers, maxOutputTokens } = params;
  const tierHeader = Object.entries(headers ?? {}).find(
    ([name]) => name.toLowerCase() === TIER_HEADER,
  );
  const effort = reasoning === 'provider-default' ? undefined : reasoning;
  return {
    // The providers for compatible vendors send options that they do not know as they are.
    ...options,
    service_tier:
      options.sharedRequestType ?? tierHeader?.[1] ?? options.serviceTier ?? options.service_tier,
    max_tokens: maxOutputTokens,
    context_management: options.contextManagement,
    inference_geo: options.inferenceGeo,
    previous_response_id: options.previousResponseId,
    prompt_cache_options: options.promptCacheOptions,
    max_tool_calls: options.maxToolCalls,
    reasoning_effort: options.reasoningEffort ?? options.reasoning_effort ?? effort,
    thinking: options.thinking ?? options.reasoningConfig,
    generationConfig: options,
    tools: tools.flatMap((tool) => {
      if (tool.type !== 'provider') return [];
      const type = tool.id.slice(tool.id.indexOf('.') + 1);
      // Google's tools are named by their key, and the others by their type.
      if (tool.id.startsWith('google')) return { [type]: {} };
      const { model, environment, maxUses, maxTokens, maxContentTokens } = tool.args;
      return {
        type,
        model,
        environment,
        max_uses: maxUses,
        max_tokens: maxTokens,
        max_content_tokens: maxContentTokens,
      };
    }),
  };
}

function outputLimit(params: Params, options: Fields): number | undefined {
  const { maxCompletionTokens, thinking, reasoningConfig } = options;
  if (typeof maxCompletionTokens === 'number') return maxCompletionTokens;
  if (params.maxOutputTokens === undefined) return undefined;
  // The Anthropic and Bedrock providers raise the limit by the budget for thinking.
  const budget = readProperty(thinking ?? reasoningConfig, 'budgetTokens');
  return params.maxOutputTokens + (typeof budget === 'number' ? budget : 0);
}
