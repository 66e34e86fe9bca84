import { CARRIED_CAUSE } from '@agentrig/internal/causes';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { HttpRequest } from './read-request.js';
import { failedReplyOf } from './whole/failed-reply.js';
import { toResponse } from './whole/reply.js';

/** Sent by the clients of OpenAI, Anthropic and Groq, and by Google's. */
const RESENDING_CLIENTS = ['x-stainless-retry-count', 'x-stainless-lang', 'x-goog-api-client'];
/** What the retry layer puts on each error that it is done with. */
const MAY_RETRY = /* @__PURE__ */ Symbol.for('langchain.errors.retryable');

/** Tells the client that its request failed, in the way that it understands best. */
export function answerFailure(error: unknown, request: HttpRequest): Response {
  if (request.signal?.aborted) throw error;
  // No deeper, since the reason for an abort may hold the failure of some other request.
  const reply = failedReplyOf(isExhaustion(error) ? readProperty(error, 'cause') : error);
  if (reply) {
    const response = toResponse(reply, request);
    // Where no layer retries, the client's own retries must go on working.
    return Reflect.get(Object(error), MAY_RETRY) === false ? asFinal(response, error) : response;
  }
  const wouldResend = RESENDING_CLIENTS.some((name) => request.headers.has(name));
  if (wouldResend && isRefusal(error))
    return asFinal(failingResponse(error, refusalStatus(error)), error);
  if (wouldLoseCause(error, request)) return asFinal(failingResponse(error, 408), error);
  throw error;
}

function asFinal(response: Response, error: unknown): Response {
  response.headers.set('x-should-retry', 'false');
  Object.defineProperty(response.headers, CARRIED_CAUSE, { value: error });
  return response;
}

function isExhaustion(error: unknown): boolean {
  return readProperty(error, 'code') === 'AGENTRIG_RETRY_EXHAUSTED';
}

/** An error of ours that stands for no failure of the connection. */
function isRefusal(error: unknown): boolean {
  if (isExhaustion(error)) return readProperty(error, 'attempts') === 0;
  const code = String(readProperty(error, 'code'));
  return code.startsWith('AGENTRIG_') && readProperty(error, 'retryable') !== true;
}

function refusalStatus(error: unknown): number {
  return readProperty(error, 'code') === 'AGENTRIG_BUDGET_EXCEEDED' ? 402 : 400;
}

/** These two replace whatever reads like a timeout with an error of their own that has no cause. */
function wouldLoseCause(error: unknown, { headers }: HttpRequest): boolean {
  return (
    isExhaustion(error) &&
    /^(Anthropic|Groq)/.test(headers.get('user-agent') ?? '') &&
    /timed? ?out/i.test(`${error}${readProperty(error, 'cause')}`)
  );
}

/**
 * These clients take whatever `fetch` throws for a broken connection, and try again. They do not
 * resend after a 4xx, and report the failure of its body: Google's as it is, the rest as a message.
 */
function failingResponse(error: unknown, status: number): Response {
  const body = new ReadableStream({ start: (controller) => controller.error(error) });
  return new Response(body, { status, headers: { 'content-type': 'application/json' } });
}
