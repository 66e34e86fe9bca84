import type { ScriptedReply } from '@agentrig/providers/testing';
import { type SchemaEvent, StructuredOutputError } from '@agentrig/schema';
import { BrokenToolCallError, repairChatModel, repairMiddleware } from '@agentrig/schema/langchain';
import { tool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { createAgent, providerStrategy, toolCallLimitMiddleware, toolStrategy } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  CUT_OFF,
  collect,
  FORMATS,
  question,
  REFUND,
  REFUND_CALL,
  refundTool,
  scripted,
  textOf,
  thrownBy,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

const receipt = z.object({ orderId: z.string(), cents: z.number() });
const RECEIPT = { orderId: 'A1', cents: 2500 };
const GOOD = JSON.stringify(RECEIPT);
const WRONG = JSON.stringify({ ...RECEIPT, cents: 'all' });
const OTHER_CALL = { name: 'refund', arguments: { orderId: 'B2', amount: 7 } };

describe.each(across(WAYS))('$format by $way', ({ format, way }) => {
  test('cut-off arguments never run, even in a tool that would take any, and the graph goes on', async () => {
    const { model, requests } = scripted(format, [CUT_OFF, CALL_REFUND, ANSWER]);
    const runs: unknown[] = [];
    const refund = tool((args) => runs.push(args), {
      name: 'refund',
      schema: z.object({ orderId: z.string(), amount: z.number() }).partial(),
    });
    expect(await textOf(toolGraph(repairChatModel(model).bindTools([refund]), [refund]), way)).toBe(
      ANSWER,
    );
    expect(runs).toEqual([REFUND]);
    expect(requests[1]?.toolResults).toEqual([expect.stringContaining('cut off')]);
  });

  test('a whole call beside a cut-off one runs, and the model hears of both', async () => {
    const { model, requests } = scripted(format, [
      { ...CUT_OFF, toolCalls: [OTHER_CALL, REFUND_CALL] },
      CALL_REFUND,
      ANSWER,
    ]);
    const { refund, runs } = refundTool();
    expect(
      await textOf(createAgent({ model, tools: [refund], middleware: [repairMiddleware()] }), way),
    ).toBe(ANSWER);
    expect(runs).toEqual([OTHER_CALL.arguments, REFUND]);
    expect(requests[1]?.toolResults).toEqual([
      '{"refunded":true}',
      expect.stringContaining('cut off'),
    ]);
    // Providers refuse a history in which calls and results do not pair up.
    const history = JSON.stringify(requests[2]?.body);
    const called = history.match(
      /"type":"(function_call|tool_use)"|"type":"function","function":\{"name":"refund","arg/g,
    );
    expect([called?.length, requests[2]?.toolResults.length]).toEqual([3, 3]);
  });
});

describe.each(FORMATS)('%s', (format) => {
  test.each([
    ['alone', CUT_OFF, [REFUND]],
    ['after text', { ...CUT_OFF, text: 'On it.' }, [REFUND]],
    [
      'beside a whole call',
      { ...CUT_OFF, toolCalls: [OTHER_CALL, REFUND_CALL] },
      [OTHER_CALL.arguments],
    ],
  ])(
    'the chunks of `stream` never add up to a call that was cut off %s',
    async (_, first, expected) => {
      const { model } = scripted(format, [first, CALL_REFUND]);
      const chunks = await collect(
        await repairChatModel(model).bindTools([refundTool().refund]).stream('Hi'),
      );
      expect(
        chunks.reduce((all, chunk) => all.concat(chunk)).tool_calls?.map(({ args }) => args),
      ).toEqual(expected);
    },
  );

  test('`streaming: true` never completes cut-off arguments', async () => {
    const { model } = scripted(format, [CUT_OFF, CALL_REFUND], { streaming: true });
    const reply = await repairChatModel(model).bindTools([refundTool().refund]).invoke('Hi');
    expect(reply.tool_calls).toMatchObject([{ args: REFUND }]);
  });

  test('a model that never finishes a call ends the run with an error', async () => {
    const { model, requests } = scripted(format, () => CUT_OFF);
    const error = await thrownBy(
      repairChatModel(model, { maxAttempts: 2 }).bindTools([refundTool().refund]).invoke('Hi'),
    );
    expect(BrokenToolCallError.find(new Error('Wrapped.', { cause: error }))).toMatchObject({
      attempts: 2,
      reason: 'truncated',
      message: expect.stringContaining('output limit'),
    });
    expect(requests).toHaveLength(2);
  });

  describe.each(['jsonSchema', 'functionCalling'] as const)(
    'withStructuredOutput by %s',
    (method) => {
      const say = (json: string): ScriptedReply =>
        method === 'jsonSchema'
          ? { text: json }
          : { toolCalls: [{ name: 'extract', arguments: json }] };

      test('reads JSON among prose with no second request', async () => {
        const { model } = scripted(format, [
          `Here it is:\n\`\`\`json\n${GOOD}\n\`\`\` Anything else?`,
        ]);
        expect(
          await repairChatModel(model).withStructuredOutput(receipt, { method }).invoke('Hi'),
        ).toEqual(RECEIPT);
      });

      test('tells the model the path of a wrong field', async () => {
        const { model, requests } = scripted(format, [say(WRONG), say(GOOD)]);
        expect(
          await repairChatModel(model).withStructuredOutput(receipt, { method }).invoke('Hi'),
        ).toEqual(RECEIPT);
        expect(JSON.stringify(requests[1]?.body)).toContain('$.cents');
      });

      test('never takes an answer that hit the output limit', async () => {
        const { model } = scripted(format, () => ({ ...say(GOOD), finishReason: 'length' }));
        const error = await thrownBy(
          repairChatModel(model).withStructuredOutput(receipt, { method }).invoke('Hi'),
        );
        expect(StructuredOutputError.find(error)?.attempts.map(({ reason }) => reason)).toEqual(
          Array(3).fill('truncated'),
        );
      });

      test('sends the request that the bare model would', async () => {
        const { model, requests } = scripted(format, [say(GOOD), say(GOOD)]);
        const options = { method, name: 'extract' };
        await model.withStructuredOutput(receipt, options).invoke('Hi');
        await repairChatModel(model).withStructuredOutput(receipt, options).invoke('Hi');
        expect(requests[1]?.body).toEqual(requests[0]?.body);
      });
    },
  );

  describe.each([
    ['a schema', receipt],
    ['providerStrategy', providerStrategy(receipt)],
    ['toolStrategy', toolStrategy(receipt)],
  ])('responseFormat as %s', (_, given) => {
    const responseFormat = given as typeof receipt;

    test('reads JSON among prose with no second request', async () => {
      const { model } = scripted(format, [`Here it is: ${GOOD} Anything else?`]);
      const agent = createAgent({ model, responseFormat, middleware: [repairMiddleware()] });
      expect((await agent.invoke(question())).structuredResponse).toEqual(RECEIPT);
    });

    test('corrects a cut-off call and a wrong field, and runs the tool once', async () => {
      const { model, requests } = scripted(format, [CUT_OFF, CALL_REFUND, WRONG, GOOD]);
      const { refund, runs } = refundTool();
      const limit = toolCallLimitMiddleware({ runLimit: 5 });
      const agent = createAgent({
        model: repairChatModel(model),
        tools: [refund],
        responseFormat,
        middleware: [limit],
      });
      expect((await agent.invoke(question())).structuredResponse).toEqual(RECEIPT);
      expect(JSON.stringify(requests[3]?.body)).toContain('$.cents');
      expect(runs).toEqual([REFUND]);
    });
  });

  test("an agent's request for native output is the one that it would send alone", async () => {
    const { model, requests } = scripted(format, [GOOD, GOOD]);
    const options = {
      model,
      tools: [refundTool().refund],
      responseFormat: providerStrategy(receipt),
    };
    await createAgent(options).invoke(question());
    await createAgent({ ...options, middleware: [repairMiddleware()] }).invoke(question());
    expect(requests[1]?.body).toEqual(requests[0]?.body);
  });
});

test.each(['openai', 'responses'] as const)(
  '%s: no text at all is no arguments',
  async (format) => {
    const now = tool(() => 'Noon.', { name: 'now', schema: z.object({}) });
    const { model } = scripted(format, [{ toolCalls: [{ name: 'now', arguments: '' }] }, ANSWER]);
    const graph = toolGraph(repairChatModel(model).bindTools([now]), [now]);
    const { messages } = await graph.invoke(question());
    expect(messages.slice(2).map(({ text }) => text)).toEqual(['Noon.', ANSWER]);
  },
);

test('arguments that are not JSON go back to the model', async () => {
  const { model, requests } = scripted('openai', [
    { toolCalls: [{ name: 'refund', arguments: 'order A1' }] },
    ANSWER,
  ]);
  const { refund } = refundTool();
  expect(
    await textOf(toolGraph(repairChatModel(model).bindTools([refund]), [refund]), 'invoke'),
  ).toBe(ANSWER);
  expect(requests[1]?.toolResults[0]).toContain('valid JSON');
});

test("an agent's answer must pass the refinements that JSON Schema cannot say", async () => {
  const { model, requests } = scripted('openai', ['{"orderId":"A1","cents":3}', GOOD]);
  const responseFormat = z.object({
    orderId: z.string(),
    cents: z.number().refine((cents) => cents % 100 === 0, 'whole dollars'),
  });
  const { structuredResponse } = await createAgent({
    model,
    responseFormat,
    middleware: [repairMiddleware()],
  }).invoke(question());
  expect(structuredResponse).toEqual(RECEIPT);
  expect(JSON.stringify(requests[1]?.body)).toContain('whole dollars');
});

test('of several titled answer tools, the one that the model chose is checked', async () => {
  const denial = z.object({ why: z.string() }).meta({ title: 'denial' });
  const call = (args: object): ScriptedReply => ({
    toolCalls: [{ name: 'denial', arguments: args }],
  });
  const { model } = scripted('openai', [
    call(RECEIPT),
    call({ why: 'Late.' }),
    'So: {"why":"Lost."}',
  ]);
  const responseFormat = toolStrategy([receipt.meta({ title: 'receipt' }), denial]);
  const agent = createAgent({ model, responseFormat, middleware: [repairMiddleware()] });
  expect((await agent.invoke(question())).structuredResponse).toEqual({ why: 'Late.' });
  expect((await agent.invoke(question())).structuredResponse).toEqual({ why: 'Lost.' });
});

test('two different answers in one reply are neither taken', async () => {
  const calls = [RECEIPT, { ...RECEIPT, cents: 1 }].map((args) => ({
    name: 'extract',
    arguments: args,
  }));
  const { model } = scripted('anthropic', [{ toolCalls: calls }]);
  const error = await thrownBy(
    repairChatModel(model, { maxAttempts: 1 }).withStructuredOutput(receipt).invoke('Hi'),
  );
  expect(StructuredOutputError.find(error)?.attempts[0]?.reason).toBe('multiple_answers');
});

test('includeRaw gives the reply as it came, and null for an answer that stays wrong', async () => {
  const { model } = scripted('openai', [`So: ${GOOD}`, WRONG, { status: 401 }]);
  const asking = repairChatModel(model, { maxAttempts: 1 }).withStructuredOutput(receipt, {
    includeRaw: true,
  });
  expect(await asking.invoke('Hi')).toMatchObject({
    raw: { content: `So: ${GOOD}` },
    parsed: RECEIPT,
  });
  expect(await asking.invoke('Hi')).toMatchObject({ raw: { content: WRONG }, parsed: null });
  await expect(asking.invoke('Hi')).rejects.toMatchObject({ status: 401 });
});

test('a refusal is not asked again', async () => {
  const { model, requests } = scripted('openai', () => ({
    text: 'I cannot.',
    finishReason: 'refusal',
  }));
  const error = await thrownBy(repairChatModel(model).withStructuredOutput(receipt).invoke('Hi'));
  expect(StructuredOutputError.find(error)?.attempts[0]?.reason).toBe('refused');
  expect(requests).toHaveLength(1);
});

test('each verdict is an event', async () => {
  const events: SchemaEvent[] = [];
  const { model } = scripted('openai', [CUT_OFF, WRONG, `So: ${GOOD}`]);
  const middleware = [repairMiddleware({ onEvent: (event) => events.push(event) })];
  await createAgent({
    model,
    tools: [refundTool().refund],
    responseFormat: receipt,
    middleware,
  }).invoke(question());
  expect(events).toMatchObject([
    { reason: 'truncated' },
    { reason: 'schema' },
    { type: 'schema.accepted' },
  ]);
});

test.each(FORMATS)('the feedback on a broken %s call survives a checkpoint', async (format) => {
  const { model, requests } = scripted(
    format,
    [{ ...CUT_OFF, toolCalls: [OTHER_CALL, REFUND_CALL] }, ANSWER],
    { streaming: true },
  );
  const { refund, runs } = refundTool();
  const graph = toolGraph(repairChatModel(model).bindTools([refund]), [refund], new MemorySaver());
  const configurable = { thread_id: 'one' };
  await graph.invoke(question(), { configurable, interruptBefore: ['tools'] });
  await graph.invoke(null, { configurable });
  expect(runs).toEqual([OTHER_CALL.arguments]);
  expect(requests[1]?.toolResults).toEqual([
    '{"refunded":true}',
    expect.stringContaining('cut off'),
  ]);
});

test('a second reply in `stream` keeps its reasoning apart from the first', async () => {
  const { model } = scripted('anthropic', [
    { ...CUT_OFF, reasoning: 'One.' },
    { ...CALL_REFUND, reasoning: 'Two.' },
  ]);
  const chunks = await collect(
    await repairChatModel(model).bindTools([refundTool().refund]).stream('Hi'),
  );
  const { content } = chunks.reduce((all, chunk) => all.concat(chunk));
  expect(content).toMatchObject([{ thinking: 'One.' }, { thinking: 'Two.' }, { type: 'tool_use' }]);
});
