import type { LanguageModelMiddleware } from 'ai';
import type { ModelCodec, ModelLayer } from '../model-layer.js';
import { describeRequest } from './describe-request.js';
import { outcomeOfParts, outcomeOfReply, tierOnWire } from './outcomes.js';
import { PART_READERS } from './parts.js';
import { priced } from './priced.js';
import { type OpenStream, relayStream } from './relay-stream.js';
import type { Model, Params, Part, Reply } from './types.js';

/** The HTTP exchange stays out of a recording: it repeats the prompt, and may hold cookies. */
const REPLY_CODEC: ModelCodec<Reply> = {
  encode({ request: _request, response, ...reply }) {
    const { headers: _headers, body: _body, ...metadata } = response ?? {};
    return { ...reply, response: metadata };
  },
  decode: (recorded) => recorded as Reply,
};

/** Puts a layer around every call of an AI SDK model. `isFatal` is as for `relayStream`. */
export function layerMiddleware(
  layer: ModelLayer,
  isFatal?: (error: unknown) => boolean,
): LanguageModelMiddleware {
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
