// Mastra retries in two places, and neither asks the model. Its default `StreamErrorRetryProcessor`
// searches an error's `cause` chain for a sign that it may be temporary. A `maxRetries` repeats every
// error but an `APICallError` that says otherwise. Tested on @mastra/core 1.85.0.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isObject, readProperty } from '@agentrig/internal/unknown-values';

const API_CALL_ERROR = /* @__PURE__ */ Symbol.for('vercel.ai.error.AI_APICallError');
const LOST_CONNECTION = /econnreset|socket hang up/gi;
const MAX_CAUSES = 32;

/**
 * A failure that the rig has finished with, in a form that Mastra will not retry. A provider's
 * refusal stays the same object, so the processors that repair a request still get their turn.
 */
export function finalError(error: unknown): unknown {
  const final = looksTemporary(error) ? withoutCause(error) : error;
  if (isObject(final) && !(API_CALL_ERROR in final)) exemptFromMaxRetries(final);
  return final;
}

function looksTemporary(error: unknown): boolean {
  let link = error;
  for (let depth = 0; isObject(link) && depth < MAX_CAUSES; depth++) {
    const { isRetryable, code, message, type, cause }: ErrorFields = link;
    // The last two are OpenAI's events for a stream that failed.
    if (isRetryable === true || type === 'error' || type === 'response.failed') return true;
    if (`${String(code)} ${String(message)}`.search(LOST_CONNECTION) >= 0) return true;
    link = cause;
  }
  return false;
}

interface ErrorFields {
  readonly isRetryable?: unknown;
  readonly code?: unknown;
  readonly message?: unknown;
  readonly type?: unknown;
  readonly cause?: unknown;
}

/**
 * A copy of the same class, with the original under `lastError`. That is where the AI SDK's own
 * `RetryError` has it, so `find` and `classifyError` look there, and Mastra does not.
 */
function withoutCause(error: unknown): Error {
  const message = error instanceof Error ? error.message : describeThrown(error);
  const copy = new Error(message.replace(LOST_CONNECTION, 'connection lost'));
  if (error instanceof Error) {
    const { cause: _cause, message: _message, ...fields } = error;
    Object.assign(copy, fields);
    Object.setPrototypeOf(copy, Object.getPrototypeOf(error));
    if (String(readProperty(copy, 'code')).search(LOST_CONNECTION) >= 0) {
      Reflect.deleteProperty(copy, 'code');
    }
  }
  return Object.defineProperties(copy, {
    isRetryable: { value: false, configurable: true },
    lastError: { value: error, configurable: true },
  });
}

/** The mark is only lent, so that the application does not take the error for a provider's. */
function exemptFromMaxRetries(error: object): void {
  if (Reflect.defineProperty(error, API_CALL_ERROR, { value: true, configurable: true })) {
    setTimeout(() => Reflect.deleteProperty(error, API_CALL_ERROR));
  }
}
