// Describes each call of an AI SDK model, and puts a layer around it.

import { defineMark } from '@agentrig/internal/mark';
import type {
  ModelCodec,
  ModelLayer,
  ModelPricer,
  ModelRequest,
} from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { LanguageModelMiddleware } from 'ai';
import { outcomeOfParts, outcomeOfReply, PART_READERS, tierOnWire } from './read-reply.js';
import { type OpenStream, relayStream } from './relay-stream.js';
import type { Model, Params, Part, Reply } from './types.js';

/** On a call's parameters: carries a metering middleware's prices to a tracing one inside it. */
const COST_OF = /* @__PURE__ */ defineMark<ModelPricer>('ai-sdk.cost-of');

/** The HTTP exchange stays out of a recording: it repeats the prompt, and may hold cookies. */
const REPLY_CODEC: ModelCodec<Reply> = {
  encode({ request: _request, response, ...reply }) {
    const { headers: _headers, body: _body, ...metadata } = response ?? {};
    return { ...reply, response: metadata };
  },
  decode: (recorded) => recorded as Reply,
};

/**
 * Puts a layer around every call of an AI SDK model. If the layer retries, its failures are final.
 * Otherwise the SDK's own retries go on as before.
 */
export function middlewareForLayer(
  layer: ModelLayer,
  { retries = false }: { readonly retries?: boolean | undefined } = {},
): LanguageModelMiddleware {
  const isFatal = retries ? () => true : undefined;
  return {
    specificationVersion: 'v4',
    wrapGenerate: ({ model, params }) =>
      layer.call(
        { ...describeRequest(model, params), outcomeOf: outcomeOfReply, codec: REPLY_CODEC },
        (abortSignal, costOf) => model.doGenerate(priced({ ...params, abortSignal }, costOf)),
      ),
    wrapStream: ({ model, params }) =>
      relayStream({
        params,
        parts: (open, abortSignal) => streamThrough(layer, open, model, { ...params, abortSignal }),
        isFatal,
      }),
  };
}

function streamThrough(
  layer: ModelLayer,
  open: OpenStream,
  model: Model,
  params: Params,
): AsyncIterable<Part> {
  // Chat Completions providers show the tier that answered in their raw chunks only.
  const includeRawChunks = /^(openai|azure)\.chat$/.test(model.provider) || params.includeRawChunks;
  let wireTier: string | undefined;
  function notingTier(part: Part): boolean {
    if (part.type !== 'raw') return true;
    wireTier = tierOnWire(part.rawValue) ?? wireTier;
    return params.includeRawChunks === true;
  }

  return layer.stream<Part>(
    {
      ...describeRequest(model, params),
      ...PART_READERS,
      outcomeOf: (parts) => outcomeOfParts(parts, wireTier),
    },
    (abortSignal, costOf) =>
      open(model, priced({ ...params, abortSignal, includeRawChunks }, costOf), notingTier),
  );
}

function priced(params: Params, costOf: ModelPricer | undefined): Params {
  return costOf ? { ...params, ...COST_OF.with(costOf) } : params;
}

/** The gateway and the models of `ai/test` have no prices of their own: the model's id decides. */
const AT_LIST_PRICE = ['gateway', 'mock-provider'];

function describeRequest(model: Model, params: Params): ModelRequest {
  const { abortSignal, headers: _headers, ...decisive } = params;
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
    costOf: COST_OF.readFrom(params),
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
