// A response's head and body: in a recording, without credentials, and rebuilt for the client.

import { invalidArgument } from '@agentrig/internal/arguments';

/** All of a response but its body. */
export interface ResponseHead {
  readonly status: number;
  readonly statusText: string;
  readonly headers: Headers;
  /** Absent in a replay, which answers from wherever it was asked. */
  readonly url?: string;
  readonly redirected?: boolean;
}

export interface RecordedHead {
  readonly version: number;
  readonly status: number;
  readonly statusText: string;
  readonly headers: Record<string, string>;
}

const VERSION = 1;
const BODILESS_STATUSES = [204, 205, 304];
/** These describe the bytes on the wire, which `fetch` has decoded by now. */
const WIRE_HEADERS = ['content-encoding', 'content-length', 'transfer-encoding'];

export function recordHead({ status, statusText, headers }: ResponseHead): RecordedHead {
  const kept = [...headers]
    .filter(([name]) => !isCredential(name))
    .map(([name, value]) => [name, withoutCredentials(value)]);
  return { version: VERSION, status, statusText, headers: Object.fromEntries(kept) };
}

export function reviveHead({ version, status, statusText, headers }: RecordedHead): ResponseHead {
  if (version !== VERSION) {
    throw invalidArgument(
      'This call was recorded through another stack or a newer agentrig. Record the run again.',
    );
  }
  return { status, statusText, headers: new Headers(headers) };
}

/** The response that the client would have had. Without a `body`, the headers stay as they are. */
export function rebuildResponse(
  head: ResponseHead,
  body: Uint8Array | ReadableStream<Uint8Array> | undefined,
  askedAt: URL,
): Response {
  const { status, statusText, url, redirected = false } = head;
  const headers = new Headers(head.headers);
  const sent = BODILESS_STATUSES.includes(status) ? undefined : body;
  if (sent) for (const name of WIRE_HEADERS) headers.delete(name);
  if (sent && 'length' in sent) headers.set('content-length', String(sent.length));
  const response = new Response(sent, { status, statusText, headers });
  return located(response, url || askedAt.href, redirected);
}

/** The same response, whose body fails and hangs up when `signal` aborts. */
export function abortable(response: Response, signal: AbortSignal): Response {
  const body = response.body?.pipeThrough(new TransformStream(), { signal });
  return body ? located(new Response(body, response), response.url, response.redirected) : response;
}

/** The constructor takes neither of these. */
function located(response: Response, url: string, redirected: boolean): Response {
  const clone = response.clone.bind(response);
  return Object.defineProperties(response, {
    url: { value: url },
    redirected: { value: redirected },
    clone: { value: () => located(clone(), url, redirected) },
  });
}

/** A body in a recording: text wherever it is text, so that it can be read and redacted. */
export type StoredBody = string | Uint8Array;

export function storeBody(bytes: Uint8Array): StoredBody {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

export function restoreBody(stored: StoredBody): Uint8Array {
  return typeof stored === 'string' ? new TextEncoder().encode(stored) : stored;
}

const CREDENTIAL =
  /(^|[-_])(key|apikey|(?<!page[-_])token|secret|cookie|authorization|credential|signature|sig)$/i;
const QUERY_PARAMETER = /(?<=[?&])([^=&#\s]{1,64})=[^&#\s]*/g;

/** Whether a header or query parameter of this name must stay out of every recording. */
export function isCredential(name: string): boolean {
  return CREDENTIAL.test(name);
}

/** Empties the credentials in an address, such as the one that Google gives for an upload. */
function withoutCredentials(text: string): string {
  return text.replace(QUERY_PARAMETER, (whole, name) => (isCredential(name) ? `${name}=` : whole));
}
