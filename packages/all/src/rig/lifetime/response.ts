// A server may read a response's body without calling any of its methods, so a response that is
// still being written is handed on as a copy with a body of ours.

import { readProperty } from '@agentrig/internal/unknown-values';
import { isUiResponse, uiBody } from './compat/ui-body.js';
import { copyMembers, joinSubclass, override, prototypesOf } from './members.js';
import { settlesAtOnce } from './settles-at-once.js';
import type { StreamWatch } from './stream-watch.js';
import { isByteStream, type Source, streamOf, watched } from './web-stream.js';

/** By its tag, since a server may have replaced the global class, as Hono's for Node does. */
export function isResponse(value: object): value is Response {
  return readProperty(value, Symbol.toStringTag) === 'Response';
}

export async function followResponse(
  response: Response,
  startWatch: () => StreamWatch,
): Promise<Response> {
  if (!hasUnreadBody(response)) return response;
  const isBytes = isByteStream(response.body);
  if (isBytes && (await isWhole(response))) return response;
  const watch = startWatch();
  const reader: Source<Uint8Array> = response.body.getReader();
  const source = isUiResponse(response) ? uiBody(reader, watch) : plainBody(reader, watch);
  return copyWithBody(response, streamOf(source, isBytes));
}

function hasUnreadBody(response: Response): response is Response & { body: ReadableStream } {
  return response.body instanceof ReadableStream && !response.body.locked && !response.bodyUsed;
}

/** Some versions of Node cancel a response's body when they collect its clone. */
const clones = /* @__PURE__ */ new WeakMap<Response, Response>();

/** Whether the body was given in one piece, as by `Response.json`, and so holds no work of the run. */
async function isWhole(response: Response): Promise<boolean> {
  if (response.type !== 'default') return false;
  const clone = response.clone();
  clones.set(response, clone);
  const reader = clone.body?.getReader();
  const ending = Promise.all([reader?.read(), reader?.read()]);
  const hasEnded = (await settlesAtOnce(ending)) && (await ending.catch(() => []))[1]?.done;
  reader?.cancel().catch(() => {});
  return hasEnded === true;
}

/** The AI SDK ends a text stream normally if its model fails before the first word. */
function plainBody(body: Source<Uint8Array>, watch: StreamWatch): Source<Uint8Array> {
  return watched(
    {
      async read() {
        const step = await body.read();
        const failure = step.done && watch.swallowedFailure;
        if (failure) throw failure.error;
        return step;
      },
      cancel: (reason) => body.cancel(reason),
    },
    watch,
  );
}

function copyWithBody(original: Response, body: ReadableStream): Response {
  const prototypes = prototypesOf(original);
  const base = prototypes.find((prototype) => Object.hasOwn(prototype, 'body'));
  const BaseClass = (base?.constructor ?? Response) as typeof Response;
  const { status, statusText, headers } = original;
  const copy = new BaseClass(body, { status, statusText, headers });
  for (const key of ['url', 'redirected', 'type'] as const) {
    if (copy[key] !== original[key]) override(copy, key, original[key]);
  }
  if (base === prototypes[0]) {
    copyMembers(original, copy, Object.keys(original));
    return copy;
  }
  joinSubclass(original, copy, true);
  // NextResponse's `cookies` write to the headers that it was made with.
  return override(copy, 'headers', headers);
}
