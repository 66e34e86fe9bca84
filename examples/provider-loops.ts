// The same guarded tool loop with each provider's own client. A scripted model stands in for the
// network, so it runs offline: leave out `fetch` and the dummy keys to talk to the real thing.
import { AgenticGate, type HandledResponse, handleResponse } from '@agentrig/gate';
import { scriptedModel } from '@agentrig/providers/testing';
import Anthropic from '@anthropic-ai/sdk';
import {
  type Message as BedrockMessage,
  BedrockRuntimeClient,
  ConverseCommand,
} from '@aws-sdk/client-bedrock-runtime';
import { type Content, GoogleGenAI } from '@google/genai';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import { Ollama, type Message as OllamaMessage } from 'ollama';
import OpenAI from 'openai';
import { z } from 'zod';

const MAX_TURNS = 10;
const prompt = 'Refund order A1.';

// This model asks for the same refund twice before it answers.
const fetch = scriptedModel(({ toolResults }) =>
  toolResults.length < 2
    ? { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', cents: 2500 } }] }
    : 'Order A1 is refunded.',
);
const baseURL = 'http://127.0.0.1:1';

let refunds = 0;
const gate = new AgenticGate({ maxRepeats: 3 }).registerTool({
  name: 'refund',
  description: 'Refunds an order.',
  schema: z.object({ orderId: z.string(), cents: z.int().positive() }),
  once: ({ orderId }) => orderId,
  execute: () => ({ refundId: `re_${++refunds}` }),
});

/** Takes turns until there is a whole answer. A cut-off or refused one is an error. */
async function answer(
  takeTurn: () => Promise<Pick<HandledResponse, 'done' | 'text' | 'finishReason'>>,
): Promise<string> {
  for (let turns = 0; turns < MAX_TURNS; turns++) {
    const { done, text, finishReason } = await takeTurn();
    if (finishReason === 'stop') return text;
    if (done || finishReason === 'length') throw new Error(`The model stopped: ${finishReason}.`);
  }
  throw new Error(`No answer after ${MAX_TURNS} turns.`);
}

function openaiChat(tenant: string): Promise<string> {
  const client = new OpenAI({ apiKey: 'dummy', baseURL, fetch });
  const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: prompt }];
  return answer(async () => {
    const tools = gate.specs('openai');
    const response = await client.chat.completions.create({ model: 'gpt-4o', messages, tools });
    const turn = await handleResponse(gate, response, { tenant });
    messages.push(...turn.messages);
    return turn;
  });
}

function openaiResponses(tenant: string): Promise<string> {
  const client = new OpenAI({ apiKey: 'dummy', baseURL, fetch });
  const input: OpenAI.Responses.ResponseInput = [{ role: 'user', content: prompt }];
  return answer(async () => {
    const tools = gate.specs('openai-responses');
    const response = await client.responses.create({ model: 'gpt-5', input, tools });
    const turn = await handleResponse(gate, response, { tenant });
    input.push(...turn.messages);
    return turn;
  });
}

function anthropic(tenant: string): Promise<string> {
  const client = new Anthropic({ apiKey: 'dummy', baseURL, fetch });
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: prompt }];
  return answer(async () => {
    const response = await client.messages.create({
      model: 'claude-haiku-4-5',
      max_tokens: 1024,
      messages,
      tools: gate.specs('anthropic'),
    });
    const turn = await handleResponse(gate, response, { tenant });
    messages.push(...turn.messages);
    return turn;
  });
}

function gemini(tenant: string): Promise<string> {
  const httpOptions = { baseUrl: baseURL, fetch };
  const { models } = new GoogleGenAI({ apiKey: 'dummy', vertexai: false, httpOptions });
  const contents: Content[] = [{ role: 'user', parts: [{ text: prompt }] }];
  return answer(async () => {
    const config = { tools: gate.specs('gemini') };
    const response = await models.generateContent({ model: 'gemini-2.5-flash', contents, config });
    const turn = await handleResponse(gate, response, { tenant });
    contents.push(...turn.messages);
    return turn;
  });
}

function bedrock(tenant: string): Promise<string> {
  const client = new BedrockRuntimeClient({
    endpoint: baseURL,
    region: 'us-east-1',
    defaultsMode: 'standard',
    credentials: { accessKeyId: 'dummy', secretAccessKey: 'dummy' },
    requestHandler: new FetchHttpHandler({ customFetch: fetch }),
  });
  const modelId = 'amazon.nova-lite-v1:0';
  const messages: BedrockMessage[] = [{ role: 'user', content: [{ text: prompt }] }];
  return answer(async () => {
    const toolConfig = { tools: gate.specs('bedrock') };
    const response = await client.send(new ConverseCommand({ modelId, messages, toolConfig }));
    const turn = await handleResponse(gate, response, { tenant, model: modelId });
    messages.push(...turn.messages);
    return turn;
  });
}

function ollama(tenant: string): Promise<string> {
  const client = new Ollama({ host: baseURL, fetch });
  const messages: OllamaMessage[] = [{ role: 'user', content: prompt }];
  return answer(async () => {
    const response = await client.chat({ model: 'qwen3', messages, tools: gate.specs('ollama') });
    const turn = await handleResponse(gate, response, { tenant });
    messages.push(...turn.messages);
    return turn;
  });
}

// Each loop is its own tenant, and so has its own order A1.
for (const loop of [openaiChat, openaiResponses, anthropic, gemini, bedrock, ollama]) {
  const before = refunds;
  console.log(`${loop.name}: ${await loop(loop.name)} (refunds made: ${refunds - before})`);
}
