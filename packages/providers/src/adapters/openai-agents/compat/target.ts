// Finds out whom one of the SDK's models asks. The `Model` interface does not even show the model's
// name, which a budget needs before the call. Tested on @openai/agents 0.20.0 and openai 7.79.0.

import type { Model, ModelResponse } from '@openai/agents';
import { asText, type Fields } from '../../../fields.js';
import { vendorOf } from '../../fetch/vendor-of.js';
import { warnOnce } from '../../warn-once.js';
import type { Request } from '../types.js';
import type { Resource } from './client-watch.js';
import { requireAgentsSdk } from './installed-sdk.js';

/** A model, and what is known of it. Of one that is not OpenAI's, nothing is. */
export interface Target {
  readonly model: Model;
  readonly format?: 'openai' | 'openai-responses' | undefined;
  readonly name?: string | undefined;
  readonly vendor?: string | undefined;
  /** What sends its requests, if they go over HTTP. */
  readonly resource?: Resource | undefined;
  /** Converts a response of the provider's that the model itself refuses to. */
  readonly convert?: ((response: Fields) => ModelResponse) | undefined;
}

interface Client {
  readonly baseURL?: string;
  readonly responses?: Resource;
  readonly chat?: { readonly completions: Resource };
}

/** The protected members of `OpenAIResponsesModel`. */
interface ResponsesModel extends Model {
  readonly _client?: Client;
  readonly _model?: string;
  _convertResponseOutputItems?(items: unknown): ModelResponse['output'];
  _getResponseUsage?(response: Fields): ModelResponse['usage'];
}

interface ClientResource extends Resource {
  readonly _client?: Client;
}

export async function targetOf(model: Model): Promise<Target> {
  const sdk = requireAgentsSdk();
  if (model instanceof sdk.OpenAIChatCompletionsModel) return chatTarget(model);
  if (!(model instanceof sdk.OpenAIResponsesModel)) return { model };
  return responsesTarget(model as Model, model instanceof sdk.OpenAIResponsesWSModel);
}

function responsesTarget(model: ResponsesModel, usesSocket: boolean): Target {
  const { _client: client, _convertResponseOutputItems: items, _getResponseUsage: usage } = model;
  return {
    model,
    format: 'openai-responses',
    name: model._model ?? warnOfNoName(),
    vendor: vendorBehind(client),
    resource: usesSocket ? undefined : client?.responses,
    convert:
      items &&
      usage &&
      ((response) => ({
        output: items.call(model, response.output ?? []),
        usage: usage.call(model, response),
        responseId: asText(response.id),
        providerData: response,
      })),
  };
}

/**
 * Its name and its client are private, and show only in a request. So one is begun, and caught at
 * the client's class. The class is as it was before any other code can run, and if the client is of
 * another, the aborted signal keeps the request from being sent.
 */
async function chatTarget(model: Model): Promise<Target> {
  const { getStreamedResponse } = requireAgentsSdk().OpenAIChatCompletionsModel.prototype;
  const completions = await completionsPrototype();
  let found: Target | undefined;
  if (completions) {
    const { create } = completions;
    completions.create = function (this: ClientResource, body) {
      const [name, vendor] = [asText(body.model), vendorBehind(this._client)];
      found = { model, format: 'openai', name, vendor, resource: this };
      return Promise.reject(new Error('This request was only looked at.'));
    };
    try {
      const events = getStreamedResponse.call(model, emptyRequest())[Symbol.asyncIterator]();
      events.next().catch(() => {});
    } finally {
      completions.create = create;
    }
  }
  return found ?? { model, format: 'openai', name: warnOfNoName() };
}

/** Of the SDK's own copy of `openai`, which we cannot import. The client that shows it sends nothing. */
async function completionsPrototype(): Promise<Resource | undefined> {
  const { OpenAIProvider } = requireAgentsSdk();
  try {
    const options = { apiKey: 'unused', useResponses: true, useResponsesWebSocket: false };
    const model: ResponsesModel = await new OpenAIProvider(options).getModel('unused');
    return Object.getPrototypeOf(model._client?.chat?.completions);
  } catch {
    // A browser refuses to make a client.
    return undefined;
  }
}

function emptyRequest(): Request {
  const nothing = { input: [], modelSettings: {}, tools: [], handoffs: [] };
  return { ...nothing, outputType: 'text', tracing: false, signal: AbortSignal.abort() };
}

function vendorBehind({ baseURL = '' }: Client = {}): string | undefined {
  return URL.canParse(baseURL) ? vendorOf(new URL(baseURL)) : undefined;
}

function warnOfNoName(): undefined {
  warnOnce(
    "agentrig cannot see the name or the responses of this OpenAI Agents model, so a budget needs rigModel's `model` option. Build its client from the copy of `openai` that @openai/agents uses.",
  );
}
