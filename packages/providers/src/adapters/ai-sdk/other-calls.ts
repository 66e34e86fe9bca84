// Takes one call of a model that is not a language model through a layer, whatever its kind.

import { invalidArgument } from '@agentrig/internal/arguments';
import type { ModelCodec, ModelLayer, ModelOutcome } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { EndpointRequest } from '../../endpoints/endpoint.js';
import { asFields, type Fields } from '../../fields.js';
import { requireAiSdk } from './compat/installed-sdk.js';
import { apiOf, vendorOf } from './describe-request.js';

export interface NamedModel {
  readonly specificationVersion: 'v4';
  readonly provider: string;
  readonly modelId: string;
}

interface CallParams {
  readonly abortSignal?: AbortSignal | undefined;
  readonly headers?: unknown;
}

/** What differs from one kind of model to the next. */
interface KindOfCall<Params, Result> {
  readonly kind: string;
  readonly request: EndpointRequest;
  /** What stands in a recording for the parameters that hold files. */
  files?(): Fields;
  send(params: Params): PromiseLike<Result>;
  read(result: Result): Partial<ModelOutcome>;
}

export function callThrough<Params extends CallParams, Result extends object>(
  layer: ModelLayer,
  model: NamedModel,
  params: Params,
  call: KindOfCall<Params, Result>,
): Promise<Result> {
  const { abortSignal, headers: _headers, ...decisive } = params;
  return layer.call<Result>(
    {
      model: model.modelId,
      vendor: vendorOf(model),
      api: apiOf(model),
      billedEndpoint: `${call.kind} model`,
      specs: [],
      toolNames: [],
      ...call.request,
      signal: abortSignal,
      identity: () => ({ ...decisive, ...call.files?.() }),
      outcomeOf: (result) => ({ output: '', calledTools: [], ...call.read(result) }),
      codec: { encode: withoutExchange, decode: (recorded) => recorded as Result },
    },
    async (signal) => {
      try {
        return await call.send({ ...params, abortSignal: signal });
      } catch (error) {
        throw withoutFiles(error);
      }
    },
  );
}

/** The SDK's error repeats the form that was sent, whose files no recording can hold. */
function withoutFiles(error: unknown): unknown {
  const { APICallError } = requireAiSdk();
  const form = APICallError.isInstance(error) ? asFields(error.requestBodyValues) : {};
  for (const [name, value] of Object.entries(form)) {
    if (value instanceof Blob) form[name] = { type: value.type, size: value.size };
  }
  return error;
}

/** The HTTP exchange stays out of a recording: it repeats the rest, and may hold cookies. */
function withoutExchange(result: { request?: unknown; response?: unknown }): unknown {
  const { request: _request, response, ...rest } = result;
  const { headers: _headers, body: _body, ...metadata } = asFields(response);
  return response ? { ...rest, response: metadata } : rest;
}

const UNREPLAYABLE: ModelCodec<unknown> = {
  encode: () => null,
  decode() {
    throw invalidArgument(
      'A live audio session cannot be replayed, since it is not recorded. Run it inside a tool, so that the result is recorded.',
    );
  },
};

/**
 * A session whose input is a stream has no size to reserve and cannot be sent twice. Opening one
 * goes through the layer as an unrecognized request, so that it is reported or refused.
 */
export function liveSessions(layer: ModelLayer, model: NamedModel): object {
  const open = readProperty(model, 'doStream');
  if (typeof open !== 'function') return {};
  const name = `live session of ${model.modelId}`;
  return {
    doStream: (params: CallParams) =>
      layer.call(
        {
          model: undefined,
          messages: [],
          specs: [],
          toolNames: [],
          auxiliaryRequest: { name, isRepeatable: false },
          unrecognizedEndpoint: name,
          signal: params.abortSignal,
          identity: () => null,
          outcomeOf: () => ({ output: '', calledTools: [] }),
          codec: UNREPLAYABLE,
        },
        // With the caller's own signal, since the session outlasts the attempt.
        () => open.call(model, params),
      ),
  };
}
