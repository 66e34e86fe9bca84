import { serve } from '@agentrig/internal/testing/serve';
import { scriptedModel } from '@agentrig/providers/testing';
import Anthropic from '@anthropic-ai/sdk';
import {
  BedrockRuntimeClient,
  ConverseCommand,
  ConverseStreamCommand,
} from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import { Ollama } from 'ollama';
import OpenAI, { AzureOpenAI } from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

const baseURL = 'http://127.0.0.1:1';
const model = 'any-model';
const messages = [{ role: 'user', content: 'Refund A1.' }];
const options = (fetch) => ({ baseURL, apiKey: 'test', maxRetries: 0, fetch });
const openai = (fetch) => new OpenAI(options(fetch));

async function all(chunks) {
  const list = [];
  for await (const chunk of await chunks) list.push(chunk);
  return list;
}

const chatTurn = ({ choices: [{ message }] }) => ({
  text: message.content,
  calls: message.tool_calls.map(({ function: f }) => [f.name, JSON.parse(f.arguments)]),
});

/** Each official client, read only with its own fields and its own stream helpers. */
const clients = {
  async openai(fetch, stream) {
    const { completions } = openai(fetch).chat;
    const body = { model, messages };
    return chatTurn(
      await (stream ? completions.stream(body).finalChatCompletion() : completions.create(body)),
    );
  },
  async 'openai-responses'(fetch, stream) {
    const { responses } = openai(fetch);
    const body = { model, input: messages };
    const { output } = await (stream
      ? responses.stream(body).finalResponse()
      : responses.create(body));
    return {
      text: output.find(({ type }) => type === 'message').content[0].text,
      calls: output.filter((item) => item.call_id).map((c) => [c.name, JSON.parse(c.arguments)]),
    };
  },
  async anthropic(fetch, stream) {
    const api = new Anthropic(options(fetch)).messages;
    const body = { model, messages, max_tokens: 100 };
    const { content } = await (stream ? api.stream(body).finalMessage() : api.create(body));
    return {
      text: content.find(({ type }) => type === 'text').text,
      calls: content.filter(({ type }) => type === 'tool_use').map((c) => [c.name, c.input]),
    };
  },
  async gemini(fetch, stream) {
    const { models } = new GoogleGenAI({
      apiKey: 'test',
      httpOptions: { baseUrl: baseURL, fetch },
    });
    const body = { model, contents: 'Refund A1.' };
    const chunks = stream
      ? await all(models.generateContentStream(body))
      : [await models.generateContent(body)];
    const parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts);
    return {
      text: parts.map((part) => (part.thought ? '' : part.text)).join(''),
      calls: chunks.flatMap((chunk) => chunk.functionCalls ?? []).map((c) => [c.name, c.args]),
    };
  },
  async bedrock(customFetch, stream) {
    const client = new BedrockRuntimeClient({
      endpoint: baseURL,
      region: 'us-east-1',
      credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
      maxAttempts: 1,
      requestHandler: new FetchHttpHandler({ customFetch }),
    });
    const body = {
      modelId: model,
      messages: [{ role: 'user', content: [{ text: 'Refund A1.' }] }],
    };
    if (!stream) {
      const { content } = (await client.send(new ConverseCommand(body))).output.message;
      return {
        text: content.map((block) => block.text).join(''),
        calls: content.flatMap(({ toolUse }) => (toolUse ? [[toolUse.name, toolUse.input]] : [])),
      };
    }
    const events = await all((await client.send(new ConverseStreamCommand(body))).stream);
    const deltas = events.flatMap((event) => event.contentBlockDelta ?? []);
    const inputOf = (index) =>
      deltas.map((d) => (d.contentBlockIndex === index ? d.delta.toolUse.input : '')).join('');
    return {
      text: deltas.map(({ delta }) => delta.text).join(''),
      calls: events
        .flatMap((event) => event.contentBlockStart ?? [])
        .map((b) => [b.start.toolUse.name, JSON.parse(inputOf(b.contentBlockIndex))]),
    };
  },
  async ollama(fetch, stream) {
    const reply = new Ollama({ host: baseURL, fetch }).chat({ model, messages, stream });
    const parts = (stream ? await all(reply) : [await reply]).map(({ message }) => message);
    return {
      text: parts.map(({ content }) => content).join(''),
      calls: parts
        .flatMap((m) => m.tool_calls ?? [])
        .map(({ function: f }) => [f.name, f.arguments]),
    };
  },
};

const reply = {
  reasoning: 'The order is late.',
  text: 'Refunding 🧾🧾🧾🧾 "A1"\nnow.',
  toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', amount: 2500 } }, { name: 'notify' }],
};

describe.each(Object.entries(clients))('the %s client', (provider, ask) => {
  test.each([false, true])('reads text and calls (stream: %s)', async (stream) => {
    const fetch = scriptedModel([reply]);
    expect(await ask(fetch, stream)).toEqual({
      text: reply.text,
      calls: [
        ['refund', { orderId: 'A1', amount: 2500 }],
        ['notify', {}],
      ],
    });
    expect(fetch.requests).toMatchObject([{ index: 0, provider, model, stream }]);
  });

  test('throws a failure with its status and message', async () => {
    const error = await ask(scriptedModel([{ status: 429, message: 'Slow down.' }]), false).catch(
      (e) => e,
    );
    expect(error.message).toContain('Slow down.');
    expect(error.status ?? error.status_code ?? error.$metadata.httpStatusCode).toBe(429);
  });

  test('throws when the connection drops', async () => {
    const fetch = scriptedModel([{ ...reply, fault: 'disconnect', afterChunks: 1 }]);
    await expect(ask(fetch, true)).rejects.toThrow(/terminated|Connection error/);
  });

  test('throws on an error event', async () => {
    const fetch = scriptedModel([{ ...reply, fault: 'error-event', afterChunks: 1 }]);
    await expect(ask(fetch, true)).rejects.toThrow(/Overloaded/);
  });
});

describe('faults', () => {
  const create = (fetch, extra?, request?) =>
    openai(fetch).chat.completions.create({ model, messages, ...extra }, request);
  const textOf = (chunks) => chunks.map((chunk) => chunk.choices[0]?.delta.content).join('');

  test('headers reach the client', async () => {
    const fetch = scriptedModel([
      { status: 429, headers: { 'retry-after': '3' }, code: 'insufficient_quota' },
    ]);
    const error = await create(fetch).catch((e) => e);
    expect([error.headers.get('retry-after'), error.code]).toEqual(['3', 'insufficient_quota']);
  });

  test('a body of your own is sent as it is', async () => {
    await expect(
      create(scriptedModel([{ status: 502, body: '<h1>Bad gateway</h1>' }])),
    ).rejects.toThrow('502 <h1>Bad gateway</h1>');
  });

  test('an early end delivers the chunks before it and no finish reason', async () => {
    const fetch = scriptedModel([
      { text: '12345678abcdefgh!', fault: 'end-early', afterChunks: 2 },
    ]);
    const chunks = await all(create(fetch, { stream: true }));
    expect(textOf(chunks)).toBe('12345678abcdefgh');
    expect(chunks.filter((chunk) => chunk.choices[0].finish_reason)).toEqual([]);
  });

  test('an early end leaves a whole response unparsable', async () => {
    await expect(create(scriptedModel([{ text: 'Hi', fault: 'end-early' }]))).rejects.toThrow(
      SyntaxError,
    );
  });

  test('cut arguments end inside the last value, with a length stop', async () => {
    const fetch = scriptedModel([
      { toolCalls: reply.toolCalls.slice(0, 1), fault: 'cut-arguments' },
    ]);
    const [choice] = (await create(fetch)).choices;
    expect(choice.message.tool_calls[0].function.arguments).toBe('{"orderId":"A1","amount":25');
    expect(choice.finish_reason).toBe('length');
  });

  test('a whole response stalls until the client gives up', async () => {
    const fetch = scriptedModel([{ fault: 'stall' }]);
    await expect(create(fetch, {}, { timeout: 20 })).rejects.toThrow(
      OpenAI.APIConnectionTimeoutError,
    );
  });

  test('a stream stalls after its chunks until it is aborted', async () => {
    const fetch = scriptedModel([{ text: 'Refund issued.', fault: 'stall', afterChunks: 1 }]);
    const controller = new AbortController();
    const body = JSON.stringify({ stream: true });
    const response = await fetch(`${baseURL}/api/chat`, {
      method: 'POST',
      body,
      signal: controller.signal,
    });
    const reader = response.body.getReader();
    expect(new TextDecoder().decode((await reader.read()).value)).toContain('Refund i');
    const stalled = reader.read();
    setTimeout(() => controller.abort(new Error('gave up')), 10);
    await expect(stalled).rejects.toThrow('gave up');
  });

  test('a delay holds the response back', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const answered = vi.fn();
    const fetch = scriptedModel([{ text: 'Hi', delayMs: 60_000 }]);
    const pending = fetch(`${baseURL}/api/chat`, { method: 'POST', body: '{}' }).then(answered);
    await vi.waitUntil(() => fetch.requests.length === 1, { interval: 1 });
    await vi.advanceTimersByTimeAsync(30_000);
    expect(answered).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(30_000);
    await pending;
    expect(answered).toHaveBeenCalledOnce();
  });

  test('a stream carries usage only when asked, as OpenAI does', async () => {
    const fetch = scriptedModel(() => ({ text: 'Hi', usage: { inputTokens: 7, outputTokens: 2 } }));
    const usageOf = async (extra) =>
      (await all(create(fetch, { stream: true, ...extra }))).at(-1).usage;
    expect(await usageOf({})).toBeUndefined();
    expect(await usageOf({ stream_options: { include_usage: true } })).toMatchObject({
      total_tokens: 9,
    });
  });

  test('behind a real socket, the chunks before a reset still arrive', async () => {
    const server = await serve(
      scriptedModel([{ text: 'Refund issued.', fault: 'disconnect', afterChunks: 1 }]),
    );
    onTestFinished(server.close);
    const client = new OpenAI({ ...options(undefined), baseURL: server.url });
    const chunks = [];
    const read = async () => {
      for await (const chunk of await client.chat.completions.create({
        model,
        messages,
        stream: true,
      })) {
        chunks.push(chunk);
      }
    };
    await expect(read()).rejects.toThrow('terminated');
    expect(textOf(chunks)).toBe('Refund i');
  });

  test('a request past the end of the script is a 400 that says so', async () => {
    await expect(create(scriptedModel([]))).rejects.toThrow(
      '400 The script has no step left for request 1.',
    );
  });
});

test("speaks to Azure's deployment paths", async () => {
  const fetch = scriptedModel([reply]);
  const client = new AzureOpenAI({
    endpoint: baseURL,
    apiKey: 'test',
    apiVersion: '2024-10-21',
    fetch,
  });
  expect(chatTurn(await client.chat.completions.create({ model, messages })).text).toBe(reply.text);
  expect(fetch.requests[0].url).toContain('/openai/deployments/any-model/');
});

test.each([
  [{ fault: 'stal' }, 'script[0].fault must be one of stall,'],
  [{ tool_calls: [] }, 'script[0] has no option "tool_calls"'],
  [{ status: 200 }, 'script[0].status must be from 400 to 599, got 200'],
  [{ text: 'Hi', fault: 'cut-arguments' }, 'no tool call whose arguments could be cut'],
  [null, 'script[0] must be a string, a reply or a failure'],
])('refuses the step %j', (step, message) => {
  expect(() => scriptedModel([step])).toThrow(message);
});

test('refuses a request that is no chat request', async () => {
  await expect(scriptedModel([])(`${baseURL}/v1/models`)).rejects.toThrow('not GET /v1/models');
});

test.each([
  [{ toolCalls: [{ name: 'refund', args: {} }] }, 'script[0].toolCalls[0] has no option "args"'],
  [{ toolCalls: [{ arguments: {} }] }, 'script[0].toolCalls[0].name must be a string'],
  [{ finishReason: 'max_tokens' }, 'script[0].finishReason must be one of length, refusal'],
  [{ usage: { prompt_tokens: 1 } }, 'script[0].usage.inputTokens must be a number'],
])('refuses the reply %j, which would not play as meant', (step, message) => {
  expect(() => scriptedModel([step])).toThrow(message);
});
