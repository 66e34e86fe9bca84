// Each provider's own client, asked through `rig.fetch`.
import { collectStream, type Rig } from '@agentrig/all';
import Anthropic from '@anthropic-ai/sdk';
import { type Content, GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { zodResponseFormat } from 'openai/helpers/zod';
import {
  type AgentSetup,
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  originOf,
  PROMPT,
  receiptSchema,
} from '../stack.js';

export interface RawClient {
  /** The user's first message. */
  readonly prompt: object;
  /** The whole response, also if it was streamed. */
  ask(messages: object[]): Promise<object>;
}

const textPrompt = ({ prompt = PROMPT }: AgentSetup) => ({ role: 'user', content: prompt });

export function connect(setup: AgentSetup, rig: Rig): RawClient {
  const { client } = setup.model ?? DEFAULT_MODEL;
  if (client === 'responses') return responses(setup, rig);
  if (client === 'anthropic') return anthropic(setup, rig);
  return client === 'google' ? google(setup, rig) : chatCompletions(setup, rig);
}

export function chatSettings({ model = DEFAULT_MODEL, mode, settings }: AgentSetup) {
  return {
    model: model.id,
    max_completion_tokens: MAX_OUTPUT_TOKENS,
    ...(mode === 'structured' && { response_format: zodResponseFormat(receiptSchema, 'receipt') }),
    ...settings?.raw,
  };
}

function chatCompletions(setup: AgentSetup, { fetch, gate }: Rig): RawClient {
  const { chat } = new OpenAI({ baseURL: setup.baseURL, apiKey: 'test', fetch, maxRetries: 0 });
  const settings = { tools: gate.specs('openai'), ...chatSettings(setup) };
  return {
    prompt: textPrompt(setup),
    async ask(messages) {
      const request = { ...settings, messages: messages as OpenAI.ChatCompletionMessageParam[] };
      if (setup.mode !== 'stream') return chat.completions.create(request);
      const streamed = {
        stream_options: { include_usage: true },
        ...request,
        stream: true as const,
      };
      return collectStream('openai', await chat.completions.create(streamed));
    },
  };
}

function responses(setup: AgentSetup, { fetch, gate }: Rig): RawClient {
  const { baseURL, model, mode, settings } = setup;
  const { responses } = new OpenAI({ baseURL, apiKey: 'test', fetch, maxRetries: 0 });
  const tools = gate.specs('openai-responses');
  const fields = {
    model: model?.id,
    max_output_tokens: MAX_OUTPUT_TOKENS,
    tools,
    ...settings?.raw,
  };
  return {
    prompt: textPrompt(setup),
    async ask(messages) {
      const request = { ...fields, input: messages as OpenAI.Responses.ResponseInput };
      if (mode !== 'stream') return responses.create(request);
      return collectStream(
        'openai-responses',
        await responses.create({ ...request, stream: true }),
      );
    },
  };
}

function anthropic(setup: AgentSetup, { fetch, gate }: Rig): RawClient {
  const { model = DEFAULT_MODEL, mode, settings } = setup;
  const baseURL = originOf(setup.baseURL);
  const client = new Anthropic({ baseURL, apiKey: 'test', fetch, maxRetries: 0 });
  const tools = gate.specs('anthropic');
  const fields = { model: model.id, max_tokens: MAX_OUTPUT_TOKENS, tools, ...settings?.raw };
  return {
    prompt: textPrompt(setup),
    async ask(messages) {
      const request = { ...fields, messages: messages as Anthropic.MessageParam[] };
      if (mode !== 'stream') return client.messages.create(request);
      return collectStream('anthropic', await client.messages.create({ ...request, stream: true }));
    },
  };
}

function google(setup: AgentSetup, { fetch, gate }: Rig): RawClient {
  const { model = DEFAULT_MODEL, mode, settings } = setup;
  const httpOptions = { baseUrl: originOf(setup.baseURL), fetch };
  const { models } = new GoogleGenAI({ apiKey: 'test', vertexai: false, httpOptions });
  const config = {
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    tools: gate.specs('gemini'),
    ...settings?.raw,
  };
  return {
    prompt: { role: 'user', parts: [{ text: setup.prompt ?? PROMPT }] },
    async ask(messages) {
      const request = { model: model.id, config, contents: messages as Content[] };
      if (mode !== 'stream') return models.generateContent(request);
      return collectStream('gemini', await models.generateContentStream(request));
    },
  };
}
