// Reaches the HTTP response of a call. The SDK's models hide it: they take an error body or an HTML
// page for an empty reply, and throw away a response that was cut off, together with its usage.
//
// The Chat Completions model keeps its client in a private field, so it cannot be given another.
// Instead the client's `create` is wrapped while an attempt is under way. The wrapper acts only on a
// request whose signal is that of such an attempt. Tested on @openai/agents 0.20.0 and openai 7.79.0.

import type { BodyLimit } from '@agentrig/internal/model-reply';
import { IncompleteResponseError, ProviderReportedError } from '../../../errors.js';
import { asFields, type Fields, tryParse } from '../../../fields.js';
import { failingOnErrorBody, throwIfErrorBody } from '../../error-body.js';

/** The client's `responses` or `chat.completions`. */
export interface Resource {
  create(body: Fields, options?: { readonly signal?: AbortSignal | undefined }): Pending;
}

/** The client's `APIPromise`. A stand-in for the client may give a plain promise. */
interface Pending extends Promise<unknown> {
  asResponse?(): Promise<Response>;
  withResponse?(): Promise<{ readonly data: unknown }>;
}

/** What has been seen of one attempt's response. */
export interface Wire {
  readonly bodyLimit?: BodyLimit | undefined;
  /** The JSON of a whole response. */
  response?: Fields;
  /** Rejects if the answer to a request for a stream was one JSON error. */
  streamCheck?: Promise<unknown>;
}

/** A wrapper that is in place, and the attempts that it serves. */
interface Watch {
  readonly wires: Map<AbortSignal, Wire>;
  remove(): void;
}

const watches = /* @__PURE__ */ new WeakMap<Resource, Watch>();

/**
 * Fills in `wire` from the response to the request that `resource` makes under `signal`. Gives the
 * function to call when that attempt has ended.
 */
export function watchResponse(resource: Resource, signal: AbortSignal, wire: Wire): () => void {
  const watch = watches.get(resource) ?? wrapCreate(resource);
  watches.set(resource, watch);
  watch.wires.set(signal, wire);
  return () => {
    if (!watch.wires.delete(signal) || watch.wires.size > 0) return;
    watches.delete(resource);
    watch.remove();
  };
}

function wrapCreate(resource: Resource): Watch {
  const wires = new Map<AbortSignal, Wire>();
  const own = Object.getOwnPropertyDescriptor(resource, 'create');
  const create: Resource['create'] = (body, options) => {
    const send: Resource['create'] = own?.value ?? Object.getPrototypeOf(resource).create;
    const pending = send.call(resource, body, options);
    const wire = options?.signal && wires.get(options.signal);
    return wire ? checkedFirst(pending, wire, body.stream ? checkStream : checkWhole) : pending;
  };
  // A frozen client, or one with an accessor here, is left as it is.
  if (!own?.get) Reflect.set(resource, 'create', create);
  return {
    wires,
    remove() {
      // Whoever has wrapped the wrapper since still calls it, and it passes their requests on.
      if (Object.getOwnPropertyDescriptor(resource, 'create')?.value !== create) return;
      if (own) Object.defineProperty(resource, 'create', own);
      else Reflect.deleteProperty(resource, 'create');
    },
  };
}

/** The same result, with as much of `APIPromise` as the SDK uses, once `check` has passed. */
function checkedFirst(
  pending: Pending,
  wire: Wire,
  check: (response: Response, wire: Wire) => void | Promise<void>,
): Pending {
  const withResponse = pending.withResponse?.bind(pending);
  if (!pending.asResponse || !withResponse) return pending;
  const whole = pending
    .asResponse()
    .then((response) => check(response, wire))
    .then(withResponse);
  const data = whole.then((result) => result.data);
  // The SDK awaits only one of the two.
  data.catch(() => {});
  return Object.assign(data, { withResponse: () => whole });
}

async function checkWhole(response: Response, wire: Wire): Promise<void> {
  const copy = response.clone();
  const text = (await (wire.bodyLimit?.apply(copy) ?? copy).text()).trim();
  const json = tryParse(text);
  if (json === undefined) {
    throw text.startsWith('{')
      ? new IncompleteResponseError('ended inside its JSON')
      : new ProviderReportedError(text || 'an empty body');
  }
  throwIfErrorBody(json);
  wire.response = asFields(json);
}

/** It reads beside the client, since a stream that only has the wrong type must not be held up. */
function checkStream(response: Response, wire: Wire): void {
  if (response.headers.get('content-type')?.includes('event-stream')) return;
  wire.streamCheck = failingOnErrorBody(response.clone()).arrayBuffer();
  wire.streamCheck.catch(() => {});
}
