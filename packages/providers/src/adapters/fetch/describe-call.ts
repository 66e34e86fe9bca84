// What an HTTP request means to the layers, and how its response is read.

import type { CallHandling, ModelRequest } from '@agentrig/internal/model-layer';
import type { Endpoint, ReplyReader } from '../../endpoints/endpoint.js';
import { findEndpoint, modelAskedFor } from '../../endpoints/endpoints.js';
import { isFree, isUpload } from '../../endpoints/free-endpoints.js';
import { findRetrieval } from '../../endpoints/retrievals.js';
import {
  asksForStream,
  readUnrecognizedRequest,
  unrecognizedReplies,
} from '../../endpoints/unrecognized.js';
import type { Fields } from '../../fields.js';
import { FORMATS, identifyChat } from '../../formats/formats.js';
import { eventDialect, FILE_DIALECT, outcomeAt } from './follow-endpoint.js';
import { joinChunks, outcomeOf } from './read-reply.js';
import { type HttpRequest, readForm, withFilesRead } from './request.js';
import { addressOf, identityOf, identityWithFiles } from './request-identity.js';
import type { StreamDialect } from './stream-parts.js';
import { apiByPath, platformOf, vendorOf } from './vendor-of.js';
import type { WholeCall } from './whole-call.js';

/** What an HTTP request means, and how to read its answer. */
export interface HttpCall extends WholeCall {
  readonly stream?: StreamDialect | undefined;
}

export async function describeCall(http: HttpRequest, handling: CallHandling): Promise<HttpCall> {
  const isNew = !wasAlwaysMetered(http);
  if (isNew && handling.rulesVersion === 1) return describeAuxiliary({ ...http, route: http.url });
  const call = describeChat(http) ?? (await describeOther(http, handling));
  if (!isNew || call.request.auxiliaryRequest) return call;
  return { ...call, request: { ...call.request, billedEndpoint: nameOf(http) } };
}

async function describeOther(http: HttpRequest, handling: CallHandling): Promise<HttpCall> {
  const { method, route, json } = http;
  const retrieval = findRetrieval(method, route.pathname);
  if (retrieval) return describeRetrieval(http, retrieval);
  if (method !== 'POST' || (!json && isUpload(route.pathname))) return describeAuxiliary(http);

  const body = json ?? (await readForm(http));
  const endpoint = body && findEndpoint(route.pathname, body);
  if (endpoint) {
    return describeEndpoint(http, endpoint, json ?? (await withFilesRead(body)), handling);
  }
  return isFree(route.pathname) ? describeAuxiliary(http) : describeUnrecognized(http, body ?? {});
}

const ALWAYS_METERED =
  /\/(embeddings|completions|responses\/compact|api\/embed)$|:(embedContent|batchEmbedContents)$/;

/**
 * Whether version 1 of the rules metered this request. It took any other for an auxiliary one, which
 * is how its recordings hold it, and let it through without a price.
 */
function wasAlwaysMetered({ method, url, json }: HttpRequest): boolean {
  if (method !== 'POST' || !json) return false;
  const isMeteredWhole = ALWAYS_METERED.test(url.pathname) && json.stream !== true;
  return isMeteredWhole || identifyChat(url, json) !== undefined;
}

function describeChat({ method, route, headers, json, signal }: HttpRequest): HttpCall | undefined {
  const chat = method === 'POST' && json && identifyChat(route, json);
  if (!chat) return undefined;
  const { format, model, host } = chat;
  const { requests, stream } = FORMATS[format];
  const framing = host?.framing ?? stream.framing;
  const vendor = vendorOf(route);
  return {
    request: {
      ...requests.readChat(json, headers),
      model,
      vendor,
      api: platformOf(route) ?? (vendor ? undefined : format),
      signal,
      replyFormat: format,
      // The address is left out, so that a recording matches behind any host or gateway.
      identity: () => json,
    },
    chat: format,
    outcomeOf: (reply) => outcomeOf(format, joinChunks(format, reply)),
    stream: chat.stream && !chat.isJsonArray ? { format, framing } : undefined,
  };
}

function describeEndpoint(
  http: HttpRequest,
  endpoint: Endpoint,
  body: Fields,
  { hasTape }: CallHandling,
): HttpCall {
  const path = http.route.pathname;
  const basics = basicsOf(http);
  const described = endpoint.readRequest(body, path);
  const vendor = basics.vendor ?? described.vendor;
  const isRepeatable = described.isRepeatable !== false;
  // In a form, every value is text.
  const isStreamed = endpoint.stream?.isAskedFor?.(body, path) ?? String(body.stream) === 'true';
  const streamed = { body, headers: http.headers, mayStartOver: isRepeatable };
  const events = isStreamed ? eventDialect(endpoint, streamed) : undefined;
  return {
    request: {
      ...basics,
      model: modelAskedFor(body, path),
      ...described,
      vendor,
      api: basics.api ?? (vendor ? undefined : apiByPath(path)),
      isRepeatable: isRepeatable || hasIdempotencyKey(http),
      identity: () => (http.json ? identityOf(http) : identityWithFiles(http, body)),
    },
    outcomeOf: (reply, headers) => outcomeAt(endpoint, reply, { body, headers }),
    // A file that nothing records is handed over unread, and flows at the client's pace.
    isPassedOn: endpoint.answersWithFile,
    stream: events ?? (endpoint.answersWithFile && hasTape ? FILE_DIALECT : undefined),
  };
}

function describeRetrieval(http: HttpRequest, reader: ReplyReader): HttpCall {
  const isStreamed = http.route.searchParams.get('stream') === 'true';
  return { ...describeAuxiliary(http), ...onlyReadBy(reader, http, {}, isStreamed) };
}

/** It stays an auxiliary request to every layer but metering, since nothing is known of what it does. */
function describeUnrecognized(http: HttpRequest, body: Fields): HttpCall {
  const call = describeAuxiliary(http);
  const described = readUnrecognizedRequest(body, http);
  // Any other stream, such as an MCP server's, is left to flow at the client's pace.
  const isStreamed = described.model !== undefined && !call.isSecret && asksForStream(body, http);
  return {
    ...call,
    request: { ...call.request, ...described, unrecognizedEndpoint: nameOf(http) },
    ...onlyReadBy(unrecognizedReplies, http, body, isStreamed),
  };
}

/** For a reply that is read for its bill, and that no other attempt may replace once it has begun. */
function onlyReadBy(
  reader: ReplyReader,
  { headers }: HttpRequest,
  body: Fields,
  isStreamed: boolean,
): Pick<HttpCall, 'outcomeOf' | 'stream'> {
  return {
    outcomeOf: (reply) => outcomeAt(reader, reply, { body }),
    stream: isStreamed ? eventDialect(reader, { body, headers, mayStartOver: false }) : undefined,
  };
}

const IDEMPOTENT_METHOD = /^(GET|HEAD|OPTIONS|PUT|DELETE)$/;
/** These only compute, though they are sent by POST. */
const READ_ONLY = /[/:](count[_-]?tokens|computeTokens|input_tokens|moderations|search|show)$/i;
const ISSUES_CREDENTIAL =
  /\/(oauth2?\/(.+\/)?token|client_secrets|realtime\/\w*sessions|\w*api_keys|service_accounts|auth_tokens)$/;

/** Describes a request that asks no model: files, lists, token counts and the rest. */
function describeAuxiliary(http: HttpRequest): HttpCall {
  const { method, route } = http;
  const isSecret = method === 'POST' && ISSUES_CREDENTIAL.test(route.pathname);
  const isRepeatable =
    IDEMPOTENT_METHOD.test(method) || READ_ONLY.test(route.pathname) || hasIdempotencyKey(http);
  const auxiliaryRequest = { name: nameOf(http), isRepeatable, isCredential: isSecret };
  return {
    request: {
      ...basicsOf(http),
      identity: () => (isSecret ? addressOf(http) : identityOf(http)),
      auxiliaryRequest,
      // The layers of 0.1.0 read it under its old name.
      errand: auxiliaryRequest,
    },
    isPassedOn: true,
    isSecret,
  };
}

function basicsOf({ route, signal }: HttpRequest): Omit<ModelRequest, 'identity'> {
  return {
    model: undefined,
    vendor: vendorOf(route),
    api: platformOf(route),
    messages: [],
    specs: [],
    toolNames: [],
    signal,
  };
}

function nameOf({ method, url }: HttpRequest): string {
  return `${method} ${url.pathname}`;
}

function hasIdempotencyKey({ headers }: HttpRequest): boolean {
  return headers.has('idempotency-key');
}
