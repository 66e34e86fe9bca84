import type { ModelOutcome, ModelRequest } from '@agentrig/internal/model-layer';
import { asFields, asText, type Fields } from '../../../fields.js';
import { FORMAT_NAMED } from '../../../formats/formats.js';
import type { FormatName } from '../../../wire-format.js';
import { isCredential } from '../credentials.js';
import type { HttpRequest } from '../read-request.js';
import { all, limit } from './chat-inputs.js';
import type { HttpCall } from './http-call.js';
import { outcomeOf } from './outcome-of.js';
import { vendorOf } from './vendor-of.js';

/** Calls besides chat that bill a model's tokens, and the format that their usage is in. */
const METERED: readonly (readonly [path: RegExp, format: FormatName])[] = [
  [/\/api\/embed(dings)?$/, 'ollama'],
  [/\/(embeddings|completions)$/, 'openai'],
  [/:(embedContent|batchEmbedContents)$/, 'gemini'],
  [/\/responses\/compact$/, 'openai-responses'],
];

const EMBEDDING = /embed(dings|Contents?)?$/i;
const MODEL_IN_PATH = /\/(?:models|deployments)\/([^/:]+)/;
const IDEMPOTENT_METHOD = /^(GET|HEAD|OPTIONS|PUT|DELETE)$/;
/** These only compute, though they are sent by POST. */
const READ_ONLY = /[/:](count[_-]?tokens|computeTokens|input_tokens|moderations|search|show)$/i;
const ISSUES_CREDENTIAL =
  /\/(oauth2?\/(.+\/)?token|client_secrets|realtime\/\w*sessions|\w*api_keys|service_accounts|auth_tokens)$/;

/** Describes a request that is no chat call: embeddings, files, models, token counts and the rest. */
export function describeOther(http: HttpRequest): HttpCall {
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
  const [, format] = METERED.find(([pattern]) => pattern.test(path)) ?? [];
  if (format && json && method === 'POST' && json.stream !== true) {
    return describeMetered(request, path, json, format);
  }
  const isRepeatable =
    IDEMPOTENT_METHOD.test(method) || READ_ONLY.test(path) || headers.has('idempotency-key');
  const auxiliaryRequest = { name: `${method} ${path}`, isRepeatable };
  return { request: { ...request, auxiliaryRequest, errand: auxiliaryRequest }, isSecret };
}

function describeMetered(
  request: ModelRequest,
  path: string,
  body: Fields,
  name: FormatName,
): HttpCall {
  const format = FORMAT_NAMED[name];
  return {
    request: {
      ...request,
      model: asText(body.model).replace(/^models\//, '') || MODEL_IN_PATH.exec(path)?.[1],
      messages: all(body.instructions, body.input, body.prompt, body.content, body.requests),
      maxOutputTokens: EMBEDDING.test(path) ? 0 : limit(body.max_tokens, body.best_of ?? body.n),
    },
    outcomeOf: (reply): ModelOutcome => outcomeOf(format, asFields(reply)),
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
  const { byteLength, size, length = 0 } = Object(body);
  return byteLength ?? size ?? length;
}
