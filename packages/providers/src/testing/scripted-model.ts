import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { sleep } from '@agentrig/internal/timers';
import { identifyCall } from '../adapters/fetch/identify-call.js';
import { checkStep } from './check-step.js';
import type { Dialect } from './dialect.js';
import { anthropic } from './dialects/anthropic.js';
import { bedrock } from './dialects/bedrock.js';
import { gemini } from './dialects/gemini.js';
import { ollama } from './dialects/ollama.js';
import { openaiChat } from './dialects/openai-chat.js';
import { openaiResponses } from './dialects/openai-responses.js';
import { respondStreamed, respondWhole, respondWithFailure } from './respond.js';
import type { Script, ScriptedRequest, ScriptedStep } from './script.js';
import { parseObject } from './turn.js';

/** A `fetch` function that plays a script and remembers what it was asked. */
export interface ScriptedModel {
  (input: string | URL | Request, init?: RequestInit): Promise<Response>;
  readonly requests: readonly ScriptedRequest[];
}

const DIALECTS: Record<ScriptedRequest['provider'], Dialect> = {
  openai: openaiChat,
  'openai-responses': openaiResponses,
  anthropic,
  gemini,
  bedrock,
  ollama,
};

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
    return (request.stream ? respondStreamed : respondWhole)(step, { dialect, request, signal });
  }

  return Object.assign(play, { requests });
}

async function readRequest(request: Request): Promise<Omit<ScriptedRequest, 'index'>> {
  const url = new URL(request.url);
  const body = parseObject(await request.text());
  const call = body && identifyCall(url, body);
  if (!body || !call) {
    throw invalidArgument(
      `The scripted model answers chat requests with a JSON body, not ${request.method} ${url.pathname}.`,
    );
  }
  const toolResults = DIALECTS[call.provider].toolResults(body);
  return { ...call, url: request.url, headers: request.headers, body, toolResults };
}

function stepFor(
  script: Script,
  request: ScriptedRequest,
): ScriptedStep | PromiseLike<ScriptedStep> {
  if (typeof script === 'function') return script(request);
  const message = `The script has no step left for request ${request.index + 1}.`;
  return script[request.index] ?? { status: 400, message };
}
