import { untilAborted } from '@agentrig/internal/signals';
import { isRecord } from '@agentrig/internal/unknown-values';
import { type Fields, tryParse } from '../../fields.js';

type Input = string | URL | Request;
type Body = RequestInit['body'];

/** A request that can be looked at, and sent any number of times. */
export interface HttpRequest {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: Body;
  /** The body, if it is a JSON object. */
  readonly json: Fields | undefined;
  readonly signal: AbortSignal | undefined;
  send(signal: AbortSignal | undefined): Promise<Response>;
}

const OPENS_OBJECT = /^\s*\{/;
const PEEKED_BYTES = 64;

export function urlOf(input: Input): URL {
  // In a browser, an address may be relative to the page.
  const { location } = globalThis as { location?: { href: string } };
  return new URL(isRequest(input) ? input.url : input, location?.href);
}

export async function readRequest(
  fetch: (input: Input, init: RequestInit) => Promise<Response>,
  input: Input,
  init: RequestInit | undefined,
): Promise<HttpRequest> {
  const given = isRequest(input) ? input : undefined;
  const signal = (init?.signal === undefined ? given?.signal : init.signal) ?? undefined;
  signal?.throwIfAborted();
  const source = init?.body ?? given?.clone().body;
  const body = isStream(source)
    ? new Uint8Array(await untilAborted(new Response(source).arrayBuffer(), signal))
    : source;
  const json = tryParse(await textIn(body));
  return {
    url: urlOf(input),
    method: (init?.method ?? given?.method ?? 'GET').toUpperCase(),
    headers: new Headers(init?.headers ?? given?.headers),
    body,
    json: isRecord(json) ? json : undefined,
    signal,
    // The rest goes on as it came, since it may hold what only one runtime knows, such as a proxy.
    send: (signal) => fetch(input, { ...init, ...(body != null && { body }), signal }),
  };
}

function isRequest(input: Input): input is Request {
  return typeof input === 'object' && 'url' in input;
}

/** These can be sent only once. */
function isStream(body: Body): boolean {
  return isRecord(body) && ('getReader' in body || Symbol.asyncIterator in body);
}

/** Decodes only what may be JSON, since an upload may be large. */
async function textIn(body: Body): Promise<string> {
  if (typeof body === 'string') return body;
  if (body instanceof Blob) {
    return OPENS_OBJECT.test(await body.slice(0, PEEKED_BYTES).text()) ? body.text() : '';
  }
  if (!body || !('byteLength' in body)) return '';
  const bytes = ArrayBuffer.isView(body)
    ? new Uint8Array(body.buffer, body.byteOffset, body.byteLength)
    : new Uint8Array(body);
  const utf8 = new TextDecoder();
  return OPENS_OBJECT.test(utf8.decode(bytes.subarray(0, PEEKED_BYTES))) ? utf8.decode(bytes) : '';
}
