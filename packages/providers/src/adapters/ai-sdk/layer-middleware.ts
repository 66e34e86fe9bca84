import { defineMark } from '@agentrig/internal/mark';
import type { ModelCodec, ModelLayer, ModelRequest } from '@agentrig/internal/model-layer';
import type { BodyLimit } from '@agentrig/internal/model-reply';
import type { LanguageModelMiddleware } from 'ai';
import { asFields } from '../../fields.js';
import { reportedErrorIn } from '../../read/any-format.js';
import { showsBill } from '../../read/bill.js';
import { failingOnErrorBody, throwIfErrorBody } from '../error-body.js';
import { otherContentFinder } from '../omitted.js';
import { hostedToolsOfCall, isStoredCall, withCorrection } from './ask-again.js';
import { withResponses } from './compat/model-fetch.js';
import { refuseV2, upgradeFinish } from './compat/older-models.js';
import { describeRequest, priced } from './describe-request.js';
import { contentOfPart, contentOfReply, continueAfter, omittedFrom } from './read-content.js';
import { outcomeOfParts, outcomeOfReply, PART_READERS } from './read-reply.js';
import { type OpenStream, relayStream } from './relay-stream.js';
import type { Model, Params, Part, Reply } from './types.js';

/** The HTTP exchange stays out of a recording: it repeats the prompt, and may hold cookies. */
const REPLY_CODEC: ModelCodec<Reply> = {
  encode(whole) {
    const { request: _request, response, ...reply } = whole;
    const omitted = omittedFrom(whole);
    const { headers: _headers, body: _body, ...metadata } = response ?? {};
    return { ...reply, response: metadata, ...(omitted && { omitted }) };
  },
  decode: (recorded) => recorded as Reply,
};

/** On a call's parameters: carries a retrying middleware's limit to the one next to the model. */
const BODY_LIMIT = /* @__PURE__ */ defineMark<BodyLimit>('ai-sdk.body-limit');

/** On a call's parameters: carries `ModelRequest.resentAfter` from the repair to the retries. */
export const RESENT_AFTER = /* @__PURE__ */ defineMark<unknown>('ai-sdk.resent-after');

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
    transformParams: refuseV2,
    wrapGenerate: ({ model, params }) =>
      layer.call(
        {
          ...describe(model, params),
          outcomeOf: outcomeOfReply,
          contentOf: contentOfReply,
          codec: REPLY_CODEC,
        },
        async (
          abortSignal,
          costOf,
          { correction, bodyLimit = BODY_LIMIT.readFrom(params) } = {},
        ) => {
          const attempt = priced({ ...withCorrection(params, correction), abortSignal }, costOf);
          const reply = upgradeFinish(await generate(model, attempt, bodyLimit));
          // Google's provider takes such a body for a reply without content.
          if (reply.content.length === 0) throwIfErrorBody(reply.response?.body);
          return reply;
        },
      ),
    wrapStream: ({ model, params }) =>
      relayStream({
        params,
        parts: (open, abortSignal) =>
          streamThrough(layer, open, model, { ...params, abortSignal }, retries),
        isFatal,
      }),
  };
}

async function generate(
  model: Model,
  params: Params,
  limit: BodyLimit | undefined,
): Promise<Reply> {
  if (!limit) return model.doGenerate(params);
  const limited = withResponses(model, limit.apply);
  if (limited === model) limit.reportUnreachable();
  return limited.doGenerate({ ...params, ...BODY_LIMIT.with(limit) });
}

function describe(model: Model, params: Params): ModelRequest {
  return {
    ...describeRequest(model, params),
    hostedTools: hostedToolsOfCall(model, params),
    isStored: isStoredCall(params),
    resentAfter: RESENT_AFTER.readFrom(params),
    corrected: (correction) => describeRequest(model, withCorrection(params, correction)),
  };
}

function streamThrough(
  layer: ModelLayer,
  open: OpenStream,
  model: Model,
  params: Params,
  retries: boolean,
): AsyncIterable<Part> {
  // The provider's own chunks hold what the SDK's parts leave out, such as the tier that answered.
  let wire: unknown[] = [];

  return layer.stream<Part>(
    {
      ...describe(model, params),
      ...PART_READERS,
      contentOf: contentOfPart,
      continueAfter,
      outcomeOf: (parts) => outcomeOfParts(parts, wire),
    },
    (abortSignal, costOf, { correction } = {}) => {
      wire = [];
      const isWanted = wireReader(wire, params.includeRawChunks === true, retries);
      const attempt = {
        ...withCorrection(params, correction),
        abortSignal,
        includeRawChunks: true,
      };
      return open(withResponses(model, failingOnErrorBody), priced(attempt, costOf), isWanted);
    },
  );
}

/** Reads the provider's own chunks among one attempt's parts, and says which parts go on. */
function wireReader(
  wire: unknown[],
  wantsRaw: boolean,
  isReviewed: boolean,
): (part: Part) => boolean {
  const holdsOther = otherContentFinder();
  let hasOther = false;
  return (part) => {
    if (part.type === 'finish') {
      const upgraded = upgradeFinish(part);
      if (upgraded !== part) Object.assign(part, upgraded);
      if (hasOther) Object.assign(part, { omitted: { hasOther } });
    }
    if (part.type !== 'raw') return true;
    const chunk = asFields(part.rawValue);
    if (wire.length === 0 || showsBill(chunk)) wire.push(chunk);
    if (!isReviewed) return wantsRaw;
    hasOther ||= holdsOther(chunk);
    // A provider drops an error that shares its chunk with text, so the layers get the chunk itself.
    return wantsRaw || Boolean(reportedErrorIn(chunk));
  };
}
