import { untilAborted } from '@agentrig/internal/signals';
import { sleep } from '@agentrig/internal/timers';
import type { Dialect, Frame } from './dialect.js';
import type { ScriptedFailure, ScriptedReply, ScriptedRequest } from './script.js';
import { turnOf } from './turn.js';

/** One request, and what is needed to answer it. */
export interface Exchange {
  readonly dialect: Dialect;
  readonly request: ScriptedRequest;
  readonly signal: AbortSignal | undefined;
}

const STATUS_MESSAGES: Record<number, string> = {
  401: 'The API key is not valid.',
  429: 'Rate limit reached.',
  503: 'Overloaded',
  529: 'Overloaded',
};

export function respondWithFailure(failure: ScriptedFailure, dialect: Dialect): Response {
  const { status, code, message = STATUS_MESSAGES[status] ?? 'The request failed.' } = failure;
  const usual = dialect.failure({ status, message, code });
  const { body = usual.body } = failure;
  const response =
    typeof body === 'string' ? new Response(body, { status }) : Response.json(body, { status });
  for (const [name, value] of Object.entries({ ...usual.headers, ...failure.headers })) {
    response.headers.set(name, value);
  }
  return response;
}

export async function respondWhole(reply: ScriptedReply, exchange: Exchange): Promise<Response> {
  const { dialect, request, signal } = exchange;
  if (reply.fault === 'stall') await stall(signal);
  if (reply.fault === 'disconnect') throw connectionReset('fetch failed');
  if (reply.fault === 'error-event') return respondWithFailure({ status: 503 }, dialect);
  const json = JSON.stringify(dialect.whole(turnOf(reply, request)));
  const body = reply.fault === 'end-early' ? json.slice(0, json.length / 2) : json;
  return new Response(body, { headers: { 'content-type': 'application/json' } });
}

export function respondStreamed(reply: ScriptedReply, exchange: Exchange): Response {
  const { dialect, request, signal } = exchange;
  const frames = framesToSend(dialect.stream(turnOf(reply, request), request.body), reply, dialect);
  const remaining = frames.values();
  const source: UnderlyingSource = {
    async pull(controller) {
      signal?.throwIfAborted();
      const next = remaining.next();
      if (!next.done) return controller.enqueue(dialect.framing.encode(next.value));
      if (reply.fault === 'stall') await stall(signal);
      if (reply.fault !== 'disconnect') return controller.close();
      // A failed stream drops what is queued, so let readers and sockets take what was sent.
      await sleep(0, signal);
      throw connectionReset('terminated');
    },
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), {
    headers: { 'content-type': dialect.framing.contentType },
  });
}

interface UnderlyingSource {
  pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void>;
}

function framesToSend(frames: Frame[], reply: ScriptedReply, dialect: Dialect): Frame[] {
  const { fault, afterChunks = 0 } = reply;
  if (fault === undefined || fault === 'cut-arguments') return frames;
  const content = frames.flatMap(({ isContent }, position) => (isContent ? [position] : []));
  const sent = frames.slice(0, content[afterChunks] ?? (content.at(-1) ?? -1) + 1);
  return fault === 'error-event' ? [...sent, dialect.overloaded] : sent;
}

/** What Node's `fetch` throws when the server drops the connection. */
function connectionReset(message: string): TypeError {
  const cause = Object.assign(new Error('other side closed'), { code: 'UND_ERR_SOCKET' });
  return new TypeError(message, { cause });
}

function stall(signal: AbortSignal | undefined): Promise<never> {
  return untilAborted(new Promise<never>(() => {}), signal);
}
