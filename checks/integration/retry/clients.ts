import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createGroq } from '@ai-sdk/groq';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { ChatAnthropic } from '@langchain/anthropic';
import { ChatOpenAI } from '@langchain/openai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { generateText, type LanguageModel } from 'ai';
import Groq from 'groq-sdk';
import { Ollama } from 'ollama';
import OpenAI from 'openai';

/** The official SDK whose wire format a server speaks. */
export type Sdk = 'openai' | 'anthropic' | 'groq' | 'google' | 'bedrock' | 'ollama';

interface Limits {
  readonly signal?: AbortSignal;
  /** The client's own timeout. */
  readonly timeout?: number;
}

/** A real client with its own retries switched off. */
export interface Client {
  readonly name: string;
  readonly sdk: Sdk;
  readonly layer: 'official SDKs' | 'AI SDK' | 'LangChain';
  /** Its errors carry no response headers. */
  readonly dropsHeaders?: boolean;
  ask(url: string, limits?: Limits): Promise<unknown>;
}

const apiKey = 'dummy';
const model = 'test-model';
const region = 'us-east-1';
const credentials = { accessKeyId: apiKey, secretAccessKey: apiKey };
const messages = [{ role: 'user' as const, content: 'Hello' }];

function official(sdk: Sdk, ask: Client['ask']): Client {
  const dropsHeaders = sdk === 'google' || sdk === 'ollama';
  return { name: sdk, sdk, layer: 'official SDKs', dropsHeaders, ask };
}

function aiSdk(sdk: Sdk, createModel: (baseURL: string) => LanguageModel): Client {
  return {
    name: `AI SDK ${sdk}`,
    sdk,
    layer: 'AI SDK',
    ask: (url, { signal, timeout } = {}) =>
      generateText({
        model: createModel(url),
        messages,
        maxOutputTokens: 16,
        maxRetries: 0,
        abortSignal: signal,
        timeout,
      }),
  };
}

function langChain(sdk: Sdk, ask: Client['ask']): Client {
  return { name: `LangChain ${sdk}`, sdk, layer: 'LangChain', ask };
}

const askChatOpenAI: Client['ask'] = (baseURL, { signal, timeout } = {}) =>
  new ChatOpenAI({ model, apiKey, timeout, maxRetries: 0, configuration: { baseURL } }).invoke(
    messages,
    { signal },
  );

export const CLIENTS: readonly Client[] = [
  official('openai', (baseURL, limits) =>
    new OpenAI({ baseURL, apiKey, maxRetries: 0 }).chat.completions.create(
      { model, messages },
      limits,
    ),
  ),
  official('anthropic', (baseURL, limits) =>
    new Anthropic({ baseURL, apiKey, maxRetries: 0 }).messages.create(
      { model, messages, max_tokens: 16 },
      limits,
    ),
  ),
  official('groq', (baseURL, limits) =>
    new Groq({ baseURL, apiKey, maxRetries: 0 }).chat.completions.create(
      { model, messages },
      limits,
    ),
  ),
  official('google', (baseUrl, { signal, timeout } = {}) =>
    new GoogleGenAI({
      apiKey,
      vertexai: false,
      httpOptions: { baseUrl, timeout },
    }).models.generateContent({ model, contents: 'Hello', config: { abortSignal: signal } }),
  ),
  official('bedrock', (endpoint, { signal, timeout } = {}) =>
    new BedrockRuntimeClient({
      endpoint,
      region,
      credentials,
      maxAttempts: 1,
      defaultsMode: 'standard',
      // The default handler speaks only HTTP/2.
      requestHandler: new NodeHttpHandler({ requestTimeout: timeout, throwOnRequestTimeout: true }),
    }).send(
      new ConverseCommand({
        modelId: model,
        messages: [{ role: 'user', content: [{ text: 'Hello' }] }],
      }),
      { abortSignal: signal },
    ),
  ),
  official('ollama', (host, { signal, timeout } = {}) =>
    // This client takes neither a signal nor a timeout, except through its `fetch`.
    new Ollama({
      host,
      fetch: (input, init) =>
        fetch(input, { ...init, signal: timeout ? AbortSignal.timeout(timeout) : signal }),
    }).chat({ model, messages }),
  ),
  aiSdk('openai', (baseURL) => createOpenAI({ baseURL, apiKey }).chat(model)),
  aiSdk('anthropic', (baseURL) => createAnthropic({ baseURL, apiKey })(model)),
  aiSdk('groq', (baseURL) => createGroq({ baseURL, apiKey })(model)),
  aiSdk('google', (baseURL) => createGoogleGenerativeAI({ baseURL, apiKey })(model)),
  aiSdk('bedrock', (baseURL) => createAmazonBedrock({ baseURL, region, ...credentials })(model)),
  langChain('openai', askChatOpenAI),
  langChain('groq', askChatOpenAI),
  langChain('anthropic', (anthropicApiUrl, { signal, timeout } = {}) =>
    new ChatAnthropic({
      model,
      apiKey,
      anthropicApiUrl,
      maxTokens: 16,
      maxRetries: 0,
      clientOptions: { timeout },
    }).invoke(messages, { signal }),
  ),
];

/** What a call throws. It is an error if it succeeds. */
export function thrownBy(call: Promise<unknown>): Promise<unknown> {
  return call.then(
    () => Promise.reject(new Error('The call was expected to fail.')),
    (error: unknown) => error,
  );
}
