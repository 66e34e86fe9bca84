import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { untilAborted } from '@agentrig/internal/signals';
import { sleep } from '@agentrig/internal/timers';
import { anthropicDialect } from '../formats/anthropic/scripted.js';
import { bedrockDialect } from '../formats/bedrock/scripted.js';
import { FORMATS, type FormatName, identifyChat } from '../formats/formats.js';
import { geminiDialect } from '../formats/gemini/scripted.js';
import { ollamaDialect } from '../formats/ollama/scripted.js';
import { openaiChatDialect } from '../formats/openai-chat/scripted.js';
import { openaiResponsesDialect } from '../formats/openai-responses/scripted.js';
import { type Dialect, type Frame, parseObject, turnOf } from './dialect.js';
import {
  checkStep,
  type Script,
  type ScriptedFailure,
  type ScriptedReply,
  type ScriptedRequest,
  type ScriptedStep,
} from './script.js';

/** Not in `formats.ts`, which every entry of the package loads. */
const DIALECTS: Record<FormatName, Dialect> = {
  openai: openaiChatDialect,
  'openai-responses': openaiResponsesDialect,
  anthropic: anthropicDialect,
  gemini: geminiDialect,
  bedrock: bedrockDialect,
  ollama: ollamaDialect,
};

/** A `fetch` function that plays a script and remembers what it was asked. */
export interface ScriptedModel {
  (input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /** The requests that it has received, oldest first. */
  readonly requests: readonly ScriptedRequest[];
}

/**
 * A model for tests, as a `fetch` function that never opens a connection. It answers in the format
 * that the request's path asks for, whole or streamed. A request past the end of the script gets a
 * 400 that says so.
 *
 * @example
 * const model = scriptedModel([
 *   { status: 429, headers: { 'retry-after': '1' } },
 *   { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }] },
 *   'Refunded.',
 * ]);
 * const client = new OpenAI({ apiKey: 'test', fetch: model });
 */
export function scriptedModel(script: Script): ScriptedModel {
  if (Array.isArray(script)) script.forEach(checkStep);
  else if (typeof script !== 'function') throw mustBe('script', 'an array or a function', script);
  const requests: ScriptedRequest[] = [];

  async function play(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    // Not the signal of the `Request` built below, which stops following once that is collected.
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    signal?.throwIfAborted();
    const received = await readRequest(new Request(input, { ...init, signal: null }));
    const request = { index: requests.length, ...received };
    requests.push(request);

    const dialect = DIALECTS[request.provider];
    const step = checkStep(await stepFor(script, request), request.index);
    if ('status' in step) return respondWithFailure(step, dialect);
    if (step.delayMs) await sleep(step.delayMs, signal);
    const exchange = { dialect, request, replyId: replyIdOf(request, requests[0]), signal };
    return (request.stream ? respondStreamed : respondWhole)(step, exchange);
  }

  return Object.assign(play, { requests });
}

async function readRequest(request: Request): Promise<Omit<ScriptedRequest, 'index'>> {
  const url = new URL(request.url);
  const body = parseObject(await request.text());
  const call = body && identifyChat(url, body);
  if (!body || !call || call.host) {
    throw invalidArgument(
      `The scripted model answers chat requests with a JSON body, not ${request.method} ${url.pathname}.`,
    );
  }
  const { format: provider, model, stream } = call;
  const toolResults = DIALECTS[provider].toolResults(body);
  return { provider, model, stream, url: request.url, headers: request.headers, body, toolResults };
}

function stepFor(
  script: Script,
  request: ScriptedRequest,
): ScriptedStep | PromiseLike<ScriptedStep> {
  if (typeof script === 'function') return script(request);
  const message = `The script has no step left for request ${request.index + 1}.`;
  return script[request.index] ?? { status: 400, message };
}

/**
 * LangGraph replaces a message with a later one of the same id. So a model that joins a conversation
 * midway, as after a restart, must not repeat the ids of the model before it.
 */
function replyIdOf(request: ScriptedRequest, first = request): string {
  const earlier = first.toolResults.length;
  return earlier === 0 ? `scripted_${request.index}` : `scripted_${request.index}_${earlier}`;
}

/** One request, and what is needed to answer it. */
interface Exchange {
  readonly dialect: Dialect;
  readonly request: ScriptedRequest;
  readonly replyId: string;
  readonly signal: AbortSignal | undefined;
}

const STATUS_MESSAGES: Record<number, string> = {
  401: 'The API key is not valid.',
  429: 'Rate limit reached.',
  503: 'Overloaded',
  529: 'Overloaded',
};

function respondWithFailure(failure: ScriptedFailure, dialect: Dialect): Response {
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

async function respondWhole(reply: ScriptedReply, exchange: Exchange): Promise<Response> {
  const { dialect, request, replyId, signal } = exchange;
  if (reply.fault === 'stall') await stall(signal);
  if (reply.fault === 'disconnect') throw connectionReset('fetch failed');
  if (reply.fault === 'error-event') return respondWithFailure({ status: 503 }, dialect);
  const json = JSON.stringify(dialect.whole(turnOf(reply, request, replyId)));
  const body = reply.fault === 'end-early' ? json.slice(0, json.length / 2) : json;
  return new Response(body, { headers: { 'content-type': 'application/json' } });
}

function respondStreamed(reply: ScriptedReply, exchange: Exchange): Response {
  const { dialect, request, replyId, signal } = exchange;
  const turn = turnOf(reply, request, replyId);
  const frames = framesToSend(dialect.stream(turn, request.body), reply, dialect);
  const { framing } = FORMATS[request.provider].stream;
  const remaining = frames.values();
  const source: UnderlyingSource = {
    async pull(controller) {
      signal?.throwIfAborted();
      const next = remaining.next();
      if (!next.done) {
        const { name, data } = next.value;
        const text = typeof data === 'string' ? data : JSON.stringify(data);
        return controller.enqueue(framing.encode(text, name));
      }
      if (reply.fault === 'stall') await stall(signal);
      if (reply.fault !== 'disconnect') return controller.close();
      // A failed stream drops what is queued, so let readers and sockets take what was sent.
      await sleep(0, signal);
      throw connectionReset('terminated');
    },
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), {
    headers: { 'content-type': framing.contentType },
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
