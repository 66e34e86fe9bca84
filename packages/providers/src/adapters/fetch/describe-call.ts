// What an HTTP request means to the layers, and what its response shows.

import type { ModelOutcome, ModelRequest } from '@agentrig/internal/model-layer';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asList, asText, type Fields } from '../../fields.js';
import { FORMAT_NAMES, FORMATS, type FormatName, identifyChat } from '../../formats/formats.js';
import { countsIn, modelOf, serviceTierOf } from '../../read/any-format.js';
import { readResponse } from '../../read/read-response.js';
import { flatList, outputLimit } from '../../read/request-body.js';
import type { Framing } from '../../stream/framing.js';
import type { HttpRequest } from './request.js';
import { isCredential } from './response.js';

/** What an HTTP request means, and how to read its answer. */
export interface HttpCall {
  readonly request: ModelRequest;
  /** Reads a whole answer. Absent where no model's tokens are billed. */
  readonly outcomeOf?: (json: unknown) => ModelOutcome;
  readonly stream?: StreamDialect | undefined;
  /** The request and its answer are credentials. */
  readonly isSecret?: boolean;
}

/** Bedrock can put its own framing around another format, so a stream has both. */
export interface StreamDialect {
  readonly format: FormatName;
  readonly framing: Framing;
}

export const NO_OUTCOME: ModelOutcome = { output: '', calledTools: [] };

export function describeCall(request: HttpRequest): HttpCall {
  return describeChat(request) ?? describeOther(request);
}

function describeChat({ url, method, json, signal }: HttpRequest): HttpCall | undefined {
  const route = method === 'POST' && json && identifyChat(url, json);
  if (!route) return undefined;
  const { format, model, host } = route;
  const { requests, stream } = FORMATS[format];
  const framing = host?.framing ?? stream.framing;
  return {
    request: {
      ...requests.readChat(json),
      model,
      vendor: vendorOf(url),
      signal,
      // The address is left out, so that a recording matches behind any host or gateway.
      identity: () => json,
    },
    outcomeOf: (reply) => outcomeOf(format, joinChunks(format, reply)),
    stream: route.stream && !route.isJsonArray ? { format, framing } : undefined,
  };
}

/** A stream that came as one JSON array is read as the response that it adds up to. */
function joinChunks(format: FormatName, reply: unknown): Fields {
  if (!Array.isArray(reply)) return asFields(reply);
  const accumulator = FORMATS[format].stream.accumulate();
  for (const chunk of asList(reply)) accumulator.push(chunk);
  return accumulator.response();
}

const EMBEDDING = /embed(dings|Contents?)?$/i;
const MODEL_IN_PATH = /\/(?:models|deployments)\/([^/:]+)/;
const IDEMPOTENT_METHOD = /^(GET|HEAD|OPTIONS|PUT|DELETE)$/;
/** These only compute, though they are sent by POST. */
const READ_ONLY = /[/:](count[_-]?tokens|computeTokens|input_tokens|moderations|search|show)$/i;
const ISSUES_CREDENTIAL =
  /\/(oauth2?\/(.+\/)?token|client_secrets|realtime\/\w*sessions|\w*api_keys|service_accounts|auth_tokens)$/;

/** Describes a request that is not a chat call: embeddings, files, models, token counts and the rest. */
function describeOther(http: HttpRequest): HttpCall {
  const { url, method, headers, json, signal } = http;
  const path = url.pathname;
  const isSecret = method === 'POST' && ISSUES_CREDENTIAL.test(path);
  const request: ModelRequest = {
    model: undefined,
    vendor: vendorOf(url),
    messages: [],
    specs: [],
    toolNames: [],
    signal,
    identity: () => ({ method, path, query: queryOf(url), ...(!isSecret && bodyOf(http)) }),
  };
  // From the last, because the paths of Chat Completions, which is first, are the most general.
  const format = FORMAT_NAMES.findLast((name) => FORMATS[name].requests.meteredPath?.test(path));
  if (format && json && method === 'POST' && json.stream !== true) {
    return describeMetered(request, path, json, format);
  }
  const isRepeatable =
    IDEMPOTENT_METHOD.test(method) || READ_ONLY.test(path) || headers.has('idempotency-key');
  const auxiliaryRequest = { name: `${method} ${path}`, isRepeatable };
  // The layers of 0.1.0 read it under its old name.
  return { request: { ...request, auxiliaryRequest, errand: auxiliaryRequest }, isSecret };
}

function describeMetered(
  request: ModelRequest,
  path: string,
  body: Fields,
  format: FormatName,
): HttpCall {
  return {
    request: {
      ...request,
      model: asText(body.model).replace(/^models\//, '') || MODEL_IN_PATH.exec(path)?.[1],
      messages: flatList(body.instructions, body.input, body.prompt, body.content, body.requests),
      maxOutputTokens: EMBEDDING.test(path)
        ? 0
        : outputLimit(body.max_tokens, body.best_of ?? body.n),
    },
    outcomeOf: (reply) => outcomeOf(format, asFields(reply)),
  };
}

function queryOf({ searchParams }: URL): string[] {
  return [...searchParams].filter(([name]) => !isCredential(name)).map((pair) => pair.join('='));
}

/** An upload is known by its size, and a form also by its fields, since its boundary is random. */
function bodyOf({ json, body }: HttpRequest): Fields {
  if (json) return { body: json };
  if (!(body instanceof FormData)) return { size: sizeOf(body) };
  const form = [...body].map(([name, value]) => ({
    [name]: typeof value === 'string' ? value : { name: value.name, size: value.size },
  }));
  return { form };
}

function sizeOf(body: HttpRequest['body']): unknown {
  if (typeof body === 'string') return body.length;
  const { byteLength, size, length = 0 } = asFields(body);
  return byteLength ?? size ?? length;
}

const HOSTS: readonly (readonly [vendor: string, host: RegExp])[] = [
  ['openai', /(^|\.)api\.openai\.com$/],
  ['azure', /\.(openai|cognitiveservices|ai)\.azure\.(com|us)$/],
  ['anthropic', /^api\.anthropic\.com$/],
  ['google', /\.googleapis\.com$/],
  ['bedrock', /(^|\.)bedrock[\w.-]*\.(amazonaws\.com|api\.aws)$/],
  ['groq', /^api\.groq\.com$/],
  ['mistral', /\.mistral\.ai$/],
  ['deepseek', /^api\.deepseek\.com$/],
  ['xai', /(^|\.)api\.x\.ai$/],
  ['cohere', /^api\.cohere\.(ai|com)$/],
  ['moonshot', /^api\.moonshot\.(ai|cn)$/],
  ['together', /^api\.together\.(ai|xyz)$/],
  ['fireworks', /^api\.fireworks\.ai$/],
  ['cerebras', /^api\.cerebras\.ai$/],
  ['perplexity', /^api\.perplexity\.ai$/],
  ['deepinfra', /^api\.deepinfra\.com$/],
  ['openrouter', /(^|\.)openrouter\.ai$/],
];

const OLLAMA_PORT = '11434';

/** Who bills a request to this address, if that is known. */
function vendorOf({ hostname, pathname, port }: URL): string | undefined {
  const [vendor] = HOSTS.find(([, host]) => host.test(hostname)) ?? [];
  if (vendor) return vendor;
  const paths = FORMAT_NAMES.map((name) => FORMATS[name].requests.vendorPath);
  const byPath = paths.find((path) => path?.pattern.test(pathname));
  return byPath?.vendor ?? (port === OLLAMA_PORT ? 'ollama' : undefined);
}

const GENERATED_TEXT =
  /^(text|content|thinking|reasoning(_content)?|refusal|arguments|input|args)$/;
const PARSED_ARGUMENTS = /^(arguments|input|args)$/;

/** What a response shows. The counts of a partial one are running totals, and would undercharge. */
export function outcomeOf(format: FormatName, response: Fields, isWhole = true): ModelOutcome {
  const { replies } = FORMATS[format];
  const reading = replies.isResponse(response) ? readResponse(format, response) : undefined;
  const usage = isWhole ? replies.readUsage(countsIn(response)) : undefined;
  return {
    model: modelOf(response),
    serviceTier: serviceTierOf(response),
    usage,
    finishReason: isWhole ? reading?.finishReason : undefined,
    output: usage ? '' : generatedText(outputsOf(response), ''),
    calledTools: reading?.toolCalls.map(({ name }) => name) ?? [],
  };
}

/** Looks in every format's field, since a gateway may answer in another format than it was asked in. */
function outputsOf(response: Fields): unknown[] {
  const fields = new Set(FORMAT_NAMES.map((name) => FORMATS[name].replies.outputField));
  return [...fields].map((field) => response[field]);
}

/** The answer, the reasoning and the arguments, without the ids and signatures among them. */
function generatedText(value: unknown, key: string): string {
  if (typeof value === 'string') return GENERATED_TEXT.test(key) ? value : '';
  if (isRecord(value) && PARSED_ARGUMENTS.test(key)) return JSON.stringify(value);
  if (key === 'logprobs') return '';
  return Object.entries(value ?? {})
    .map(([name, inner]) => generatedText(inner, name))
    .join('');
}
