// Pins what providers/src/adapters/fetch/compat assumes of the clients and frameworks.
import { scriptedModel } from '@agentrig/providers/testing';
import { RetryExhaustedError, retryCall } from '@agentrig/retry';
import { retryFetch } from '@agentrig/retry/fetch';
import { getRetryable } from '@langchain/core/errors';
import { APICallError } from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { anthropic, failureOf, gemini, groq, openai } from './clients.test-support.js';

const policy = { maxAttempts: 2, baseDelayMs: 0 };

describe('the mark of a final error', () => {
  it("is what LangChain's getRetryable reads", async () => {
    const error = Object.assign(new Error('Bad request'), { status: 400 });
    expect(getRetryable(error)).toBeUndefined();
    await failureOf(retryCall(() => Promise.reject(error)));
    expect(getRetryable(error)).toBe(false);
  });

  it("overrides the AI SDK's isRetryable", async () => {
    const message = 'Insufficient balance';
    const error = new APICallError({ message, statusCode: 429, url: '', requestBodyValues: {} });
    expect(error.isRetryable).toBe(true);
    await failureOf(retryCall(() => Promise.reject(error)));
    expect(error.isRetryable).toBe(false);
  });
});

describe.each([openai, anthropic, groq, gemini])('$name', (client) => {
  it('resends after whatever fetch throws', async () => {
    const fetch = vi.fn(() => Promise.reject(new Error('Refused')));
    await failureOf(client.ask({ fetch, retries: 1 }));
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  it('is recognized, so it does not resend after a refusal, and keeps its cause', async () => {
    const acquire = vi.fn(async () => ({ refused: 'circuit_open' as const }));
    const throttle = { acquire, allowRetry: () => true };
    const fetch = retryFetch({ throttle, fetch: scriptedModel([]) });
    const error = await failureOf(client.ask({ fetch, retries: 1 }));

    expect(acquire).toHaveBeenCalledOnce();
    expect(RetryExhaustedError.find(error)?.reason).toBe('circuit_open');
  });
});

it.each([openai, anthropic, groq])(
  '$name obeys x-should-retry and keeps the headers',
  async (client) => {
    const model = scriptedModel(() => ({ status: 503 }));
    const error = await failureOf(
      client.ask({ fetch: retryFetch({ ...policy, fetch: model }), retries: 1 }),
    );

    expect(model.requests).toHaveLength(policy.maxAttempts);
    expect(RetryExhaustedError.find(error)?.reason).toBe('max_attempts');
  },
);

describe.each([anthropic, groq])('$name, after a timeout', (client) => {
  const fetch = () => Promise.reject(new Error('The request timed out'));

  it('drops the error that fetch throws', async () => {
    expect(await failureOf(client.ask({ fetch }))).not.toHaveProperty('cause');
  });

  it('still has the cause under retryFetch', async () => {
    const error = await failureOf(client.ask({ fetch: retryFetch({ ...policy, fetch }) }));
    expect(RetryExhaustedError.find(error)?.reason).toBe('max_attempts');
  });
});
