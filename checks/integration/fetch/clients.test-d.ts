import { createRig } from '@agentrig/all';
import { CostTracker } from '@agentrig/cost';
import { costFetch } from '@agentrig/cost/fetch';
import { retryFetch } from '@agentrig/retry/fetch';
import { memorySink, Tracer } from '@agentrig/trace';
import { traceFetch } from '@agentrig/trace/fetch';
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import Groq from 'groq-sdk';
import { Ollama } from 'ollama';
import OpenAI, { AzureOpenAI } from 'openai';
import { expectTypeOf, it } from 'vitest';

it('fits every client with no cast', () => {
  const rig = createRig();
  const traced = traceFetch(new Tracer(memorySink()), { fetch: globalThis.fetch });
  const composed = retryFetch({ fetch: costFetch(new CostTracker(), { fetch: traced }) });

  for (const fetch of [rig.fetch, composed, rig.fetchWith({ label: 'triage' })]) {
    expectTypeOf(fetch).toExtend<typeof globalThis.fetch>();
    new OpenAI({ fetch });
    new AzureOpenAI({ fetch });
    new Anthropic({ fetch });
    new Groq({ fetch });
    new GoogleGenAI({ httpOptions: { fetch } });
    new Ollama({ fetch });
    new FetchHttpHandler({ customFetch: fetch });
  }
});

it('refuses a misspelt option', () => {
  // @ts-expect-error It is `maxAttempts`.
  retryFetch({ maxRetries: 2 });
});
