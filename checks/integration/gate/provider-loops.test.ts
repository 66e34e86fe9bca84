import { AgenticGate, handleResponse } from '@agentrig/gate';
import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';

const model = 'test-model';
const user = { role: 'user', content: 'Refund A1.' };

const clients = {
  openai: (baseURL, history, tools) =>
    new OpenAI({ apiKey: 'test', baseURL }).chat.completions.create({
      model,
      messages: [user, ...history],
      tools,
    }),
  'openai-responses': (baseURL, history, tools) =>
    new OpenAI({ apiKey: 'test', baseURL }).responses.create({
      model,
      input: [user, ...history],
      tools,
    }),
  anthropic: (baseURL, history, tools) =>
    new Anthropic({ apiKey: 'test', baseURL }).messages.create({
      model,
      max_tokens: 99,
      messages: [user, ...history],
      tools,
    }),
  gemini: (baseUrl, history, tools) =>
    new GoogleGenAI({
      apiKey: 'test',
      vertexai: false,
      httpOptions: { baseUrl },
    }).models.generateContent({
      model,
      contents: [{ role: 'user', parts: [{ text: user.content }] }, ...history],
      config: { tools },
    }),
  bedrock: (endpoint, history, tools) =>
    new BedrockRuntimeClient({
      endpoint,
      region: 'us-east-1',
      defaultsMode: 'standard',
      credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
      requestHandler: new NodeHttpHandler(),
    }).send(
      new ConverseCommand({
        modelId: model,
        messages: [{ role: 'user', content: [{ text: user.content }] }, ...history],
        toolConfig: { tools },
      }),
    ),
  ollama: (host, history, tools) =>
    new Ollama({ host }).chat({ model, messages: [user, ...history], tools }),
};

const refund = (amount) => ({ name: 'refund', arguments: { orderId: 'A1', amount } });

describe.each(Object.entries(clients))('%s', (provider, callModel) => {
  /** Plays the whole script, one turn for each step. */
  async function play(script) {
    const scripted = scriptedModel(script);
    const server = await serve(scripted);
    onTestFinished(() => server.close());
    const execute = vi.fn(() => ({ refundId: 're_1' }));
    const gate = new AgenticGate().registerTool({
      name: 'refund',
      schema: z.object({ orderId: z.string(), amount: z.number() }),
      once: ({ orderId }) => orderId,
      execute,
    });
    const turns = [];
    while (turns.length < script.length) {
      const history = turns.flatMap(({ messages }) => messages);
      turns.push(
        await handleResponse(gate, await callModel(server.url, history, gate.specs(provider))),
      );
    }
    return { turns, execute, told: scripted.requests.at(-1).toolResults };
  }

  test('completes a loop with a bad call, an unknown tool and a repeat', async () => {
    const { turns, execute, told } = await play([
      { reasoning: 'It is late.', toolCalls: [refund('lots'), { name: 'refnud' }] },
      { text: 'Again.', toolCalls: [refund(25), refund(25)] },
      'Refunded.',
    ]);
    expect(turns.map(({ done }) => done)).toEqual([false, false, true]);
    expect(turns[2]).toMatchObject({ text: 'Refunded.', finishReason: 'stop' });
    expect(execute).toHaveBeenCalledOnce();
    const patterns = [
      /Validation Gate Failed.*amount/,
      /Did you mean 'refund'/,
      /^(?!.*repeated).*re_1/,
      /repeated.*re_1/,
    ];
    expect(told).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  });

  test('does not run cut-off arguments, and tells the model', async () => {
    const cut = { toolCalls: [refund(2500)], fault: 'cut-arguments' };
    const { turns, execute, told } = await play([cut, 'Sorry.']);
    expect(turns[0]).toMatchObject({ done: false, finishReason: 'length' });
    expect(execute).not.toHaveBeenCalled();
    expect(told).toEqual([expect.stringContaining('cut off')]);
  });

  test('does not take a length stop for an answer', async () => {
    const { turns } = await play([{ text: 'The refu', finishReason: 'length' }]);
    expect(turns).toMatchObject([{ done: false, finishReason: 'length' }]);
  });

  // Ollama's format cannot mark one.
  if (provider === 'ollama') return;
  test('does not take a refusal for an answer', async () => {
    const { turns } = await play([{ text: 'I cannot.', finishReason: 'refusal' }]);
    expect(turns[0].finishReason).toMatch(/^(refusal|content_filter)$/);
  });
});
