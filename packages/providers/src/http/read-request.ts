import { isRecord } from '@agentrig/internal/is-record';
import { untilAborted } from '@agentrig/internal/until-aborted';
import { type Fields, tryParse } from '../fields.js';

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

const OPENING_BRACE = 0x7b;

export function urlOf(input: Input): URL {
  const page = Reflect.get(globalThis, 'location')?.href;
  return new URL(isRequest(input) ? input.url : input, page);
}

export async function readRequest(
  fetch: (input: Input, init: RequestInit) => Promise<Response>,
  input: Input,
  init: RequestInit | undefined,
): Promise<HttpRequest> {
  const given = isRequest(input) ? input : undefined;
  const signal = (init?.signal === undefined ? given?.signal : init.signal) ?? undefined;
  signal?.throwIfAborted();
  const headers = new Headers(init?.headers ?? given?.headers);
  const source = init?.body ?? given?.clone().body;
  const body = needsReading(source, headers)
    ? await untilAborted(new Response(source).arrayBuffer(), signal)
    : source;
  return {
    url: urlOf(input),
    method: (init?.method ?? given?.method ?? 'GET').toUpperCase(),
    headers,
    body,
    json: jsonIn(body, headers),
    signal,
    // The rest goes on as it came, since it may hold what only one runtime knows, such as a proxy.
    send: (signal) => fetch(input, { ...init, ...(body != null && { body }), signal }),
  };
}

function isRequest(input: Input): input is Request {
  return typeof input === 'object' && 'url' in input;
}

/** A stream can be sent only once, and a blob does not show what it holds. */
function needsReading(body: Body, headers: Headers): boolean {
  if (body instanceof Blob) return saysJson(headers);
  return isRecord(body) && ('getReader' in body || Symbol.asyncIterator in body);
}

function jsonIn(body: Body, headers: Headers): Fields | undefined {
  const text = typeof body === 'string' ? body : textIn(body, headers);
  const json = text && tryParse(text);
  return isRecord(json) ? json : undefined;
}

/** Leaves an upload undecoded, since it may be large. */
function textIn(body: Body, headers: Headers): string | undefined {
  const view = body instanceof ArrayBuffer ? new DataView(body) : body;
  if (!ArrayBuffer.isView(view)) return undefined;
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const mayBeJson = saysJson(headers) || bytes[0] === OPENING_BRACE;
  return mayBeJson ? new TextDecoder().decode(bytes) : undefined;
}

export function saysJson(headers: Headers): boolean {
  return /[/+]json\s*(;|$)/i.test(headers.get('content-type') ?? '');
}
