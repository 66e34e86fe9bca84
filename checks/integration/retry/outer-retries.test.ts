import { serve } from '@agentrig/internal/testing/serve';
import { retryCall } from '@agentrig/retry';
import { createOpenAI } from '@ai-sdk/openai';
import { AsyncCaller } from '@langchain/core/utils/async_caller';
import { generateText, wrapLanguageModel } from 'ai';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { thrownBy } from './clients.js';

const policy = { baseDelayMs: 0 };

describe.each([
  { status: 503, message: 'Overloaded', requests: 3 },
  { status: 500, message: 'The request exceeds the available context size', requests: 1 },
  { status: 429, message: 'Insufficient balance', requests: 1 },
])('$status $message', ({ status, message, requests }) => {
  async function start() {
    const handle = vi.fn(() => Response.json({ error: { message } }, { status }));
    const server = await serve(handle);
    onTestFinished(server.close);
    return { handle, options: { baseURL: server.url, apiKey: 'dummy' } };
  }

  it("is not multiplied by the AI SDK's default retries", async () => {
    const { handle, options } = await start();
    const model = wrapLanguageModel({
      model: createOpenAI(options).chat('test-model'),
      middleware: { wrapGenerate: ({ doGenerate }) => retryCall(doGenerate, policy) },
    });
    await thrownBy(generateText({ model, prompt: 'Hello' }));
    expect(handle).toHaveBeenCalledTimes(requests);
  });

  it("is not multiplied by LangChain's default retries", async () => {
    const { handle, options } = await start();
    const client = new OpenAI({ ...options, maxRetries: 0 });
    await thrownBy(new AsyncCaller({}).call(() => retryCall(() => client.models.list(), policy)));
    expect(handle).toHaveBeenCalledTimes(requests);
  });
});
