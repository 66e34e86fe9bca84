import type { LayeredFetch } from '@agentrig/internal/layered-fetch';
import Anthropic from '@anthropic-ai/sdk';
import {
  BedrockRuntimeClient,
  BedrockRuntimeServiceException,
  ConverseCommand,
  ConverseStreamCommand,
} from '@aws-sdk/client-bedrock-runtime';
import { ApiError, GoogleGenAI } from '@google/genai';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import Groq from 'groq-sdk';
import { Ollama } from 'ollama';
import OpenAI, { AzureOpenAI } from 'openai';

export const API_KEY = 'key-that-looks-like-no-secret';
export const MAX_TOKENS = 500;

export interface Connection {
  readonly fetch: LayeredFetch;
  readonly url?: string;
  /** The client's own retries. Default 0. */
  readonly retries?: number;
  readonly prompt?: string;
}

/** One provider's own client, used as its documentation shows. */
export interface Client {
  readonly name: string;
  readonly model: string;
  readonly vendor?: string;
  /** Whether this is the client's own error for a failure that the provider reported. */
  isOwnError(error: unknown): boolean;
  ask(connection: Connection): Promise<string>;
  stream(connection: Connection): AsyncIterable<string>;
}

const NOWHERE = 'http://127.0.0.1:9';
const PROMPT = 'Refund order A1.';

export function stainless({ fetch, url = NOWHERE, retries = 0 }: Connection) {
  return { apiKey: API_KEY, baseURL: url, fetch, maxRetries: retries };
}

export function google({ fetch, url = NOWHERE, retries }: Connection): GoogleGenAI {
  const retryOptions = retries ? { attempts: retries + 1, initialDelay: 0.001 } : undefined;
  return new GoogleGenAI({
    apiKey: API_KEY,
    vertexai: false,
    httpOptions: { baseUrl: url, fetch, retryOptions },
  });
}

export function bedrock({ fetch, url = NOWHERE, retries = 0 }: Connection): BedrockRuntimeClient {
  return new BedrockRuntimeClient({
    endpoint: url,
    region: 'us-east-1',
    defaultsMode: 'standard',
    credentials: { accessKeyId: API_KEY, secretAccessKey: 'test' },
    maxAttempts: retries + 1,
    requestHandler: new FetchHttpHandler({ customFetch: fetch }),
  });
}

export function chatBody(model: string, { prompt = PROMPT }: Partial<Connection> = {}) {
  return { model, messages: [{ role: 'user' as const, content: prompt }], max_tokens: MAX_TOKENS };
}

function openaiChat(name: string, connect: (connection: Connection) => OpenAI): Client {
  const model = 'gpt-4o-mini';
  return {
    name,
    model,
    isOwnError: (error) => error instanceof OpenAI.APIError,
    async ask(to) {
      const { choices } = await connect(to).chat.completions.create(chatBody(model, to));
      return choices[0]?.message.content ?? '';
    },
    async *stream(to) {
      const body = { ...chatBody(model, to), stream_options: { include_usage: true } };
      for await (const chunk of await connect(to).chat.completions.create({
        ...body,
        stream: true,
      })) {
        yield chunk.choices[0]?.delta.content ?? '';
      }
    },
  };
}

export const openai = openaiChat('OpenAI Chat Completions', (to) => new OpenAI(stainless(to)));

const azure: Client = {
  ...openaiChat('Azure OpenAI', (to) => {
    const { baseURL: endpoint, ...options } = stainless(to);
    return new AzureOpenAI({ ...options, endpoint, apiVersion: '2024-10-21' });
  }),
  vendor: 'azure',
};

const responsesBody = ({ prompt = PROMPT }: Connection) => ({
  model: openai.model,
  input: prompt,
  max_output_tokens: MAX_TOKENS,
});

export const responses: Client = {
  ...openai,
  name: 'OpenAI Responses',
  ask: async (to) =>
    (await new OpenAI(stainless(to)).responses.create(responsesBody(to))).output_text,
  async *stream(to) {
    for await (const event of new OpenAI(stainless(to)).responses.stream(responsesBody(to))) {
      if (event.type === 'response.output_text.delta') yield event.delta;
    }
  },
};

export const anthropic: Client = {
  name: 'Anthropic',
  model: 'claude-haiku-4-5',
  isOwnError: (error) => error instanceof Anthropic.APIError,
  async ask(to) {
    const { content } = await new Anthropic(stainless(to)).messages.create(
      chatBody(this.model, to),
    );
    return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  },
  async *stream(to) {
    const { messages } = new Anthropic(stainless(to));
    for await (const event of await messages.create({
      ...chatBody(this.model, to),
      stream: true,
    })) {
      if (event.type === 'content_block_delta' && 'text' in event.delta) yield event.delta.text;
    }
  },
};

export const groq: Client = {
  name: 'Groq',
  model: openai.model,
  isOwnError: (error) => error instanceof Groq.APIError,
  async ask(to) {
    const { choices } = await new Groq(stainless(to)).chat.completions.create(
      chatBody(this.model, to),
    );
    return choices[0]?.message.content ?? '';
  },
  async *stream(to) {
    const body = { ...chatBody(this.model, to), stream_options: { include_usage: true } };
    const { completions } = new Groq(stainless(to)).chat;
    for await (const chunk of await completions.create({ ...body, stream: true })) {
      yield chunk.choices[0]?.delta.content ?? '';
    }
  },
};

const geminiBody = ({ prompt = PROMPT }: Connection) => ({
  model: gemini.model,
  contents: prompt,
  config: { maxOutputTokens: MAX_TOKENS },
});

export const gemini: Client = {
  name: 'Google',
  model: 'gemini-2.5-flash',
  vendor: 'google',
  isOwnError: (error) => error instanceof ApiError,
  ask: async (to) => (await google(to).models.generateContent(geminiBody(to))).text ?? '',
  async *stream(to) {
    for await (const { text } of await google(to).models.generateContentStream(geminiBody(to))) {
      yield text ?? '';
    }
  },
};

const converseBody = ({ prompt = PROMPT }: Connection) => ({
  modelId: converse.model,
  messages: [{ role: 'user' as const, content: [{ text: prompt }] }],
  inferenceConfig: { maxTokens: MAX_TOKENS },
});

export const converse: Client = {
  name: 'Bedrock',
  model: 'us.anthropic.claude-haiku-4-5-20251001-v1:0',
  vendor: 'bedrock',
  isOwnError: (error) => error instanceof BedrockRuntimeServiceException,
  async ask(to) {
    const { output } = await bedrock(to).send(new ConverseCommand(converseBody(to)));
    return output?.message?.content?.[0]?.text ?? '';
  },
  async *stream(to) {
    const { stream } = await bedrock(to).send(new ConverseStreamCommand(converseBody(to)));
    for await (const event of stream ?? []) yield event.contentBlockDelta?.delta?.text ?? '';
  },
};

const ollamaBody = (to: Connection) => ({
  model: ollama.model,
  messages: chatBody('', to).messages,
  options: { num_predict: MAX_TOKENS },
});

const ollama: Client = {
  name: 'Ollama',
  model: 'llama3.2',
  vendor: 'ollama',
  // It exports no class, and throws a plain error for one in a stream.
  isOwnError: (error) => error instanceof Error && !('code' in error),
  async ask(to) {
    const client = new Ollama({ host: to.url ?? NOWHERE, fetch: to.fetch });
    return (await client.chat(ollamaBody(to))).message.content;
  },
  async *stream(to) {
    const client = new Ollama({ host: to.url ?? NOWHERE, fetch: to.fetch });
    for await (const { message } of await client.chat({ ...ollamaBody(to), stream: true })) {
      yield message.content;
    }
  },
};

export const CLIENTS = [openai, responses, azure, anthropic, groq, gemini, converse, ollama];

/** Each client's whole and streamed call, as a function that resolves to the text. */
export const CALLS = CLIENTS.flatMap((client) => [
  { ...client, title: `${client.name}, whole`, call: (to: Connection) => client.ask(to) },
  {
    ...client,
    title: `${client.name}, streamed`,
    async call(to: Connection): Promise<string> {
      const read = await readAll(client.stream(to));
      if ('error' in read) throw read.error;
      return read.text;
    },
  },
]);

/** All the text that arrived, and the error that ended it, if one did. */
export async function readAll(
  texts: AsyncIterable<string>,
): Promise<{ text: string; error?: unknown }> {
  let text = '';
  try {
    for await (const piece of texts) text += piece;
    return { text };
  } catch (error) {
    return { text, error };
  }
}

export function failureOf(work: PromiseLike<unknown>): Promise<unknown> {
  return Promise.resolve(work).then(
    (value) => Promise.reject(new Error(`Expected a failure, but got ${JSON.stringify(value)}.`)),
    (error) => error,
  );
}
