import { BudgetExceededError, CostTracker, priceUsage } from '@agentrig/cost';
import { costChatModel, costMiddleware } from '@agentrig/cost/langchain';
import { fallbackMiddleware, retryChatModel, retryMiddleware } from '@agentrig/retry/langchain';
import { repairChatModel, repairMiddleware } from '@agentrig/schema/langchain';
import { memorySink, Tracer } from '@agentrig/trace';
import { traceChatModel, traceMiddleware, traceTools } from '@agentrig/trace/langchain';
import { loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import { createAgent } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  FORMATS,
  MODELS,
  QUICK,
  question,
  refundTool,
  scripted,
  textOf,
  thrownBy,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

const usage = { inputTokens: 3000, outputTokens: 200, cacheReadTokens: 1000 };
const total = z.object({ total: z.number() });

describe.each(across(WAYS))('$format by $way', ({ format, way }) => {
  test('each call is metered once, at the price of the model that answered', async () => {
    const model = format === 'anthropic' ? 'claude-sonnet-4-5-20250929' : 'gpt-4o-2024-08-06';
    const tracker = new CostTracker({ budgetUsd: 1 });
    const { refund } = refundTool();
    const bare = scripted(format, [
      { ...CALL_REFUND, usage, model },
      { text: ANSWER, usage, model },
    ]).model;
    await textOf(
      createAgent({
        model: bare,
        tools: [refund],
        middleware: [costMiddleware(tracker, { label: 'support' })],
      }),
      way,
    );
    expect(tracker.totalCostUsd).toBeCloseTo(2 * priceUsage(model, usage), 10);
    expect(tracker.byLabel().support?.calls).toBe(2);
  });

  test('each attempt and each tool is a span, without the data', async () => {
    const sink = memorySink();
    const tracer = new Tracer(sink);
    const { model } = scripted(format, [{ status: 503 }, CALL_REFUND, { text: ANSWER, usage }]);
    const tools = traceTools(tracer, [refundTool().refund]);
    await textOf(
      toolGraph(traceChatModel(tracer, retryChatModel(model, QUICK)).bindTools(tools), tools),
      way,
    );
    expect(sink.records).toMatchObject([
      { name: 'llm_call', status: 'error', model: MODELS[format], max_tokens: 1000 },
      { name: 'llm_call', status: 'ok', called_tools: ['refund'] },
      { name: 'tool_call', status: 'ok', tool: 'refund' },
      {
        name: 'llm_call',
        status: 'ok',
        input_tokens: 3000,
        output_tokens: 200,
        cache_read_tokens: 1000,
        finish_reason: 'stop',
      },
    ]);
    expect(JSON.stringify(sink.lines)).not.toMatch(/order A1|refunded/);
  });
});

describe.each(FORMATS)('%s', (format) => {
  test('a reply with no usage is estimated, never free', async () => {
    const tracker = new CostTracker();
    const model = costChatModel(tracker, scripted(format, [{ text: ANSWER, usage: null }]).model);
    await model.invoke('Hi');
    expect(tracker.totalCostUsd).toBeGreaterThan(0);
  });

  test('a stream that nobody reads on is still settled', async () => {
    const tracker = new CostTracker();
    await costChatModel(
      tracker,
      scripted(format, [{ text: ANSWER.repeat(9), usage }]).model,
    ).stream('Hi');
    await vi.waitFor(
      () => expect(tracker.totalCostUsd).toBeCloseTo(priceUsage(MODELS[format], usage), 10),
      30_000,
    );
  });

  test('a stream that is left is billed for what it sent, and its hold ends', async () => {
    const tracker = new CostTracker({ budgetUsd: 1 });
    const model = costChatModel(
      tracker,
      scripted(format, [{ text: ANSWER, fault: 'stall', afterChunks: 1 }]).model,
    );
    for await (const chunk of await model.stream('Hi')) if (chunk.text) break;
    expect(tracker.totalCostUsd).toBeGreaterThan(0);
    expect(tracker.remainingUsd).toBeCloseTo(1 - tracker.totalCostUsd, 10);
  });

  test('an answer that does not parse is one request, billed by its real usage', async () => {
    const tracker = new CostTracker();
    const { model, requests } = scripted(format, () => ({
      text: '{"total": 2',
      usage,
      finishReason: 'length',
    }));
    const asking = costChatModel(tracker, model).withStructuredOutput(z.toJSONSchema(total), {
      method: 'jsonSchema',
    });
    await expect(asking.invoke('Hi')).rejects.toThrow(/Failed to parse the structured output/);
    expect(requests).toHaveLength(1);
    expect(tracker.totalCostUsd).toBeCloseTo(priceUsage(MODELS[format], usage), 10);
  });

  test("the reservation uses the model's output limit", async () => {
    const limit = priceUsage(MODELS[format], { inputTokens: 0, outputTokens: 1000 });
    const { model, requests } = scripted(format, () => ({
      text: ANSWER,
      usage: { inputTokens: 9, outputTokens: 1000 },
    }));
    const agent = createAgent({
      model,
      middleware: [costMiddleware(new CostTracker({ budgetUsd: 3.5 * limit }))],
    });
    const results = await Promise.allSettled(
      Array.from({ length: 10 }, () => agent.invoke(question())),
    );
    expect(requests).toHaveLength(3);
    expect(
      results.filter(
        (result) => result.status === 'rejected' && result.reason instanceof BudgetExceededError,
      ),
    ).toHaveLength(7);
  });
});

test("Anthropic's hour-long cache writes are priced as such", async () => {
  const cached = {
    inputTokens: 5000,
    outputTokens: 10,
    cacheWriteTokens: 4000,
    cacheWrite1hTokens: 4000,
  };
  const tracker = new CostTracker();
  await costChatModel(
    tracker,
    scripted('anthropic', [{ text: ANSWER, usage: cached }]).model,
  ).invoke('Hi');
  expect(tracker.totalCostUsd).toBeCloseTo(priceUsage(MODELS.anthropic, cached), 10);
});

test.each(['as listed', 'reversed'])(
  'middleware %s meters every repair, retry and fallback',
  async (order) => {
    const tracker = new CostTracker();
    const sink = memorySink();
    const primary = scripted('openai', ({ index }) =>
      index === 0 ? { text: '{"total":"x"}', usage } : { status: 503 },
    );
    const backup = scripted('anthropic', [{ status: 529 }, { text: '{"total":3}', usage }]);
    const listed = [
      repairMiddleware(),
      fallbackMiddleware([backup.model]),
      retryMiddleware(QUICK),
      costMiddleware(tracker),
      traceMiddleware(new Tracer(sink)),
    ];
    const agent = createAgent({
      model: primary.model,
      responseFormat: total,
      middleware: order === 'reversed' ? listed.toReversed() : listed,
    });
    expect((await agent.invoke(question())).structuredResponse).toEqual({ total: 3 });
    expect(tracker.totalCostUsd).toBeCloseTo(
      priceUsage(MODELS.openai, usage) + priceUsage(MODELS.anthropic, usage),
      10,
    );
    expect(sink.records.map(({ status }) => status)).toEqual([
      'ok',
      'error',
      'error',
      'error',
      'error',
      'ok',
    ]);
  },
);

test('metering around repair still sees both requests', async () => {
  const tracker = new CostTracker();
  const { model } = scripted('openai', [
    { text: 'No.', usage },
    { text: '{"total":3}', usage },
  ]);
  await costChatModel(tracker, repairChatModel(model)).withStructuredOutput(total).invoke('Hi');
  expect(tracker.byModel()[MODELS.openai]?.calls).toBe(2);
});

test('a tracker on the model and in middleware counts once, and a second tracker counts too', async () => {
  const [own, other] = [new CostTracker(), new CostTracker()];
  const model = costChatModel(
    other,
    costChatModel(own, scripted('openai', [{ text: ANSWER, usage }]).model),
  );
  await createAgent({ model, middleware: [costMiddleware(own)] }).invoke(question());
  expect([own.totalCostUsd, other.totalCostUsd]).toEqual(
    Array(2).fill(priceUsage(MODELS.openai, usage)),
  );
});

test("tracing leaves a tool's exception as feedback", async () => {
  const sink = memorySink();
  const tracer = new Tracer(sink);
  const { model, requests } = scripted('openai', [CALL_REFUND, ANSWER]);
  const tools = traceTools(tracer, [refundTool(() => Promise.reject(new Error('Closed.'))).refund]);
  expect(
    await textOf(createAgent({ model, tools, middleware: [traceMiddleware(tracer)] }), 'invoke'),
  ).toBe(ANSWER);
  expect(requests[1]?.toolResults[0]).toContain('Closed.');
  expect(sink.records[1]).toMatchObject({ name: 'tool_call', status: 'error' });
});

test('the trace package alone records and replays a run', async () => {
  const sink = memorySink();
  const tracer = new Tracer(sink);
  const { model, requests } = scripted('openai', [CALL_REFUND, ANSWER]);
  const { refund, runs } = refundTool();
  const run = (tape: Recorder | Replayer): Promise<string> =>
    textOf(
      createAgent({
        model,
        tools: traceTools(tracer, [refund], { tape }),
        middleware: [traceMiddleware(tracer, { tape })],
      }),
      'messages',
    );
  await run(new Recorder(tracer));
  const replayer = new Replayer(await loadRecording(sink.lines));
  expect(await replayer.run(() => run(replayer))).toBe(ANSWER);
  expect([requests.length, runs.length]).toEqual([2, 1]);
});

test('a spent budget is not taken for an outage', async () => {
  const { model, requests } = scripted('openai', [ANSWER]);
  const middleware = [
    fallbackMiddleware([model]),
    retryMiddleware(QUICK),
    costMiddleware(new CostTracker({ budgetUsd: 1e-9 })),
  ];
  expect(await thrownBy(createAgent({ model, middleware }).invoke(question()))).toBeInstanceOf(
    BudgetExceededError,
  );
  expect(requests).toEqual([]);
});
