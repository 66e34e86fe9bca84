import { createRig } from '@agentrig/all';
import { rigChatModel } from '@agentrig/all/langchain';
import { AgenticGate } from '@agentrig/gate';
import { gateMiddleware } from '@agentrig/gate/langchain';
import { BrokenToolCallError, repairChatModel, repairMiddleware } from '@agentrig/schema/langchain';
import { ChatAnthropic } from '@langchain/anthropic';
import { createAgent } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { eventStream } from '../faults/wire.js';
import {
  ANSWER,
  across,
  collect,
  REFUND,
  REFUND_CALL,
  refundTool,
  scripted,
  textOf,
  WAYS,
} from './apps.test-support.js';

const BROKEN = { name: 'refund', arguments: '{"orderId": "B\n2", "amount": 7}' };
const REPAIRED = { orderId: 'B\n2', amount: 7 };

// A whole reply of Anthropic's holds its arguments as an object.
const withTextArguments = across(WAYS).filter(
  ({ format, way }) => format !== 'anthropic' || way !== 'invoke',
);

test.each(withTextArguments)(
  '$format by $way repairs a call in its place',
  async ({ format, way }) => {
    const { model, requests } = scripted(format, [{ toolCalls: [BROKEN, REFUND_CALL] }, ANSWER]);
    const { refund, runs } = refundTool();
    const onEvent = vi.fn();
    const agent = createAgent({
      model,
      tools: [refund],
      middleware: [repairMiddleware({ onEvent })],
    });
    expect(await textOf(agent, way)).toBe(ANSWER);
    expect(runs).toEqual([REPAIRED, REFUND]);
    expect(requests[1]?.toolResults).toHaveLength(2);
    const history = JSON.stringify(requests[1]?.body);
    for (const call of [/B\\+n2/g, /A1\\?"/g]) expect(history.match(call)).toHaveLength(1);
    expect(onEvent.mock.calls).toEqual([
      [{ type: 'schema.arguments_repaired', toolName: 'refund', repairs: ['control_character'] }],
    ]);
  },
);

test('a model that is streamed directly gives the repaired call', async () => {
  const { model } = scripted('openai', [{ toolCalls: [BROKEN] }]);
  const chunks = await collect(await repairChatModel(model).stream('Refund B2.'));
  expect(chunks.reduce((all, chunk) => all.concat(chunk)).tool_calls).toMatchObject([
    { args: REPAIRED },
  ]);
});

test("a repaired call has a block, which is all that ChatAnthropic's early versions send", async () => {
  const { model } = scripted('anthropic', [{ toolCalls: [BROKEN] }]);
  const withTool = repairChatModel(model).bindTools([refundTool().refund]);
  const chunks = await collect(await withTool.stream('Refund B2.'));
  const { content, tool_calls } = chunks.reduce((all, chunk) => all.concat(chunk));
  expect(content).toEqual([
    { type: 'tool_use', id: tool_calls?.[0]?.id, name: 'refund', input: REPAIRED },
  ]);
});

test('repair: false leaves broken arguments refused', async () => {
  const { model } = scripted('openai', [{ toolCalls: [BROKEN] }]);
  const strict = repairChatModel(model, { repair: false, maxAttempts: 1 });
  await expect(collect(await strict.stream('Refund B2.'))).rejects.toThrow(BrokenToolCallError);
});

test('gateMiddleware repairs a call by itself', async () => {
  const { model } = scripted('openai', [{ toolCalls: [BROKEN] }, ANSWER]);
  const { refund, runs } = refundTool();
  const onEvent = vi.fn();
  const middleware = [gateMiddleware(new AgenticGate({ onEvent }))];
  expect(await textOf(createAgent({ model, tools: [refund], middleware }), 'messages')).toBe(
    ANSWER,
  );
  expect(runs).toEqual([REPAIRED]);
  expect(onEvent).toHaveBeenCalledWith(
    expect.objectContaining({ type: 'gate.arguments_repaired' }),
  );
});

describe('a reply for which Anthropic ran a tool', () => {
  const block = (index: number, content_block: object, delta: object) => [
    { type: 'content_block_start', index, content_block },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
  const input = (partial_json: string) => ({ type: 'input_json_delta', partial_json });

  function answering(...blocks: ReturnType<typeof block>) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const fetch = vi.fn(async () =>
      eventStream([
        { type: 'message_start', message: { id: 'msg_1', role: 'assistant', content: [], usage } },
        ...block(
          0,
          { type: 'mcp_tool_use', id: 'srv_1', name: 'run', input: {} },
          input('{"a":1}'),
        ),
        ...blocks,
        { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
        { type: 'message_stop' },
      ]),
    );
    const model = new ChatAnthropic({
      model: 'claude-haiku-4-5',
      apiKey: 'test',
      streaming: true,
      anthropicApiUrl: 'http://127.0.0.1:1',
      clientOptions: { fetch },
      invocationKwargs: { mcp_servers: [{ type: 'url', name: 'shop', url: 'http://127.0.0.1:1' }] },
    });
    return { model: repairChatModel(model), bare: model, fetch };
  }
  const TEXT = block(1, { type: 'text', text: '' }, { type: 'text_delta', text: ANSWER });

  test('holds no broken call', async () => {
    const { model, fetch } = answering(...TEXT);
    expect((await collect(await model.stream('Go.'))).map(({ text }) => text).join('')).toBe(
      ANSWER,
    );
    expect((await model.invoke('Go.')).text).toBe(ANSWER);
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  test('is not asked for again over a broken call', async () => {
    const call = { type: 'tool_use', id: 'toolu_1', name: 'refund', input: {} };
    const { model, fetch } = answering(...block(1, call, input('{"amount": 2')));
    await expect(collect(await model.stream('Go.'))).rejects.toThrow(BrokenToolCallError);
    await expect(model.invoke('Go.')).rejects.toThrow(BrokenToolCallError);
    expect(fetch).toHaveBeenCalledTimes(2);
  });

  test('is asked for again if the tool is declared safe', async () => {
    const safeHostedTools = ['shop'];
    const { bare, fetch } = answering(...TEXT);
    const rig = createRig({ retry: { safeHostedTools } });
    for (const model of [repairChatModel(bare, { safeHostedTools }), rigChatModel(rig, bare)]) {
      fetch.mockClear();
      const structured = model.withStructuredOutput({ type: 'object', properties: {} });
      await expect(structured.invoke('Go.')).rejects.toHaveProperty(
        'name',
        'StructuredOutputError',
      );
      expect(fetch).toHaveBeenCalledTimes(3);
    }
  });

  test('is not asked for again over an invalid answer', async () => {
    const { model, fetch } = answering(...TEXT);
    const structured = model.withStructuredOutput({ type: 'object', properties: {} });
    await expect(structured.invoke('Go.')).rejects.toHaveProperty('name', 'StructuredOutputError');
    expect(fetch).toHaveBeenCalledOnce();
  });
});
