import { listen } from '@agentrig/internal/testing/serve';
import { classifyError, retryStream } from '@agentrig/retry';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatOpenAI } from '@langchain/openai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { type LanguageModel, streamText } from 'ai';
import Groq from 'groq-sdk';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { describe, expect, it, onTestFinished } from 'vitest';
import { anthropic, bedrock, type Format, gemini, ollama, openai, TEXT } from './stream-formats.js';

type Open = (
  url: string,
  signal: AbortSignal,
) => AsyncIterable<unknown> | PromiseLike<AsyncIterable<unknown>>;

const apiKey = 'dummy';
const model = 'test-model';
const messages = [{ role: 'user' as const, content: 'Hello' }];
const request = { model, messages, max_tokens: 16, stream: true } as const;

const viaAiSdk =
  (createModel: (baseURL: string) => LanguageModel): Open =>
  (url, abortSignal) =>
    streamText({
      model: createModel(url),
      messages,
      maxOutputTokens: 16,
      maxRetries: 0,
      abortSignal,
      onError() {},
    }).fullStream;

const viaBedrock: Open = async (endpoint, abortSignal) => {
  const { stream } = await new BedrockRuntimeClient({
    endpoint,
    region: 'us-east-1',
    credentials: { accessKeyId: apiKey, secretAccessKey: apiKey },
    maxAttempts: 1,
    defaultsMode: 'standard',
    requestHandler: new NodeHttpHandler(),
  }).send(new ConverseStreamCommand({ modelId: model, messages: [] }), { abortSignal });
  return stream ?? expect.unreachable();
};

const STREAMS: [string, Format, Open][] = [
  [
    'openai',
    openai,
    (baseURL, signal) =>
      new OpenAI({ baseURL, apiKey, maxRetries: 0 }).chat.completions.create(request, { signal }),
  ],
  [
    'groq',
    openai,
    (baseURL, signal) =>
      new Groq({ baseURL, apiKey, maxRetries: 0 }).chat.completions.create(request, { signal }),
  ],
  [
    'anthropic',
    anthropic,
    (baseURL, signal) =>
      new Anthropic({ baseURL, apiKey, maxRetries: 0 }).messages.create(request, { signal }),
  ],
  [
    'google',
    gemini,
    (baseUrl, abortSignal) =>
      new GoogleGenAI({
        apiKey,
        vertexai: false,
        httpOptions: { baseUrl },
      }).models.generateContentStream({ model, contents: 'Hello', config: { abortSignal } }),
  ],
  ['bedrock', bedrock, viaBedrock],
  ['ollama', ollama, (host) => new Ollama({ host }).chat(request)],
  ['AI SDK openai', openai, viaAiSdk((baseURL) => createOpenAI({ baseURL, apiKey }).chat(model))],
  [
    'AI SDK anthropic',
    anthropic,
    viaAiSdk((baseURL) => createAnthropic({ baseURL, apiKey })(model)),
  ],
  [
    'LangChain openai',
    openai,
    (baseURL, signal) =>
      new ChatOpenAI({ model, apiKey, maxRetries: 0, configuration: { baseURL } }).stream(
        messages,
        { signal },
      ),
  ],
  [
    'LangChain anthropic',
    anthropic,
    (anthropicApiUrl, signal) =>
      new ChatAnthropic({ model, apiKey, anthropicApiUrl, maxTokens: 16, maxRetries: 0 }).stream(
        messages,
        { signal },
      ),
  ],
];

describe.each(STREAMS)('%s', (name, format, open) => {
  /** The first answer is `start` and then the fault. Any later one is whole. */
  async function read(start: string, fault: 'overload' | 'reset' | 'early end') {
    let requests = 0;
    let strike = (): void => {};
    const server = await listen((incoming, response) => {
      incoming.resume();
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      if (++requests > 1) response.end(format.preamble + format.text + format.end, 'latin1');
      else {
        strike = () => {
          if (fault === 'reset') response.socket?.end();
          else response.end(fault === 'overload' ? format.overload : '', 'latin1');
        };
        // Google's client sees an error only when it arrives apart from the text.
        response.write(start, 'latin1', () => start.includes(TEXT) || strike());
      }
    });
    onTestFinished(server.close);
    let texts = 0;
    try {
      for await (const chunk of retryStream(({ signal }) => open(server.url, signal), {
        baseDelayMs: 0,
      })) {
        if (!JSON.stringify(chunk).includes(TEXT)) continue;
        texts++;
        if (requests === 1) strike();
      }
      return { requests, texts };
    } catch (error) {
      return { requests, texts, kind: classifyError(error).kind };
    }
  }

  // LangChain's chunks do not reliably mark their end.
  const faults = [
    'overload',
    'reset',
    ...(name.startsWith('LangChain') ? [] : (['early end'] as const)),
  ] as const;

  it.each(faults)('recovers from %s before any text', async (fault) => {
    expect(await read(format.preamble, fault)).toEqual({ requests: 2, texts: 1 });
  });

  it.each(faults)('throws on %s after some text', async (fault) => {
    expect(await read(format.preamble + format.text, fault)).toEqual({
      requests: 1,
      texts: 1,
      kind: fault === 'overload' ? 'overloaded' : 'transient',
    });
  });
});
