import type { ModelRequest } from '../model-layer.js';
import { readProperty } from '../unknown-values.js';
import { COST_OF, type PricedParams } from './priced.js';
import type { Model, Params } from './types.js';

/** The gateway and the models of `ai/test` have no prices of their own: the model's id decides. */
const AT_LIST_PRICE = ['gateway', 'mock-provider'];

export function describeRequest(model: Model, params: PricedParams): ModelRequest {
  const { abortSignal, headers: _headers, [COST_OF]: costOf, ...decisive } = params;
  const { prompt, tools = [], responseFormat } = params;
  const [vendor = ''] = model.provider.split('.');
  const options = ownOptions(vendor, params);
  const { serviceTier } = options;
  return {
    model: model.modelId,
    vendor: AT_LIST_PRICE.includes(vendor) ? undefined : vendor,
    serviceTier: typeof serviceTier === 'string' ? serviceTier : undefined,
    messages: prompt,
    specs: responseFormat?.type === 'json' ? [...tools, responseFormat] : tools,
    maxOutputTokens: outputLimit(params, options),
    // Only a call shows who runs a provider's tool: its shell and editor are the application's.
    toolNames: tools.map(({ name }) => name),
    signal: abortSignal,
    costOf,
    identity: () => decisive,
  };
}

/** Providers also read their options under the name of the format that they speak. */
const OPTION_KEYS = new Map([
  ['azure', ['openai']],
  ['amazon-bedrock', ['bedrock', 'amazonBedrock']],
  ['bedrock', ['anthropic']],
  ['vertex', ['anthropic', 'google']],
]);

/** With fallbacks, a call carries options for several providers. */
function ownOptions(vendor: string, { providerOptions }: Params): Record<string, unknown> {
  const keys = [...(OPTION_KEYS.get(vendor) ?? []), vendor];
  return Object.assign({}, ...keys.map((key) => providerOptions?.[key]));
}

function outputLimit(params: Params, options: Record<string, unknown>): number | undefined {
  const { maxCompletionTokens, thinking, reasoningConfig } = options;
  if (typeof maxCompletionTokens === 'number') return maxCompletionTokens;
  if (params.maxOutputTokens === undefined) return undefined;
  // The Anthropic and Bedrock providers raise the limit by the budget for thinking.
  const budget = readProperty(thinking ?? reasoningConfig, 'budgetTokens');
  return params.maxOutputTokens + (typeof budget === 'number' ? budget : 0);
}
