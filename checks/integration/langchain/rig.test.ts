import {
  BudgetExceededError,
  createRig,
  memorySink,
  priceUsage,
  type Rig,
  type RigEvent,
  type RigOptions,
  UnguardedToolError,
} from '@agentrig/all';
import { rigChatModel, rigMiddleware, rigTools } from '@agentrig/all/langchain';
import type { ScriptedRequest, ScriptedStep } from '@agentrig/providers/testing';
import { toLangChainTools } from '@agentrig/tools/langchain';
import { ReplayDivergenceError } from '@agentrig/trace/replay';
import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, toolStrategy } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  CUT_OFF,
  collect,
  FORMATS,
  MODELS,
  QUICK,
  question,
  REFUND,
  refundSchema,
  refundTool,
  scripted,
  textOf,
  thrownBy,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

type Model = ReturnType<typeof scripted>['model'];
type Options = Parameters<typeof rigMiddleware>[1];

const usage = { inputTokens: 300, outputTokens: 20 };
const receipt = z.object({ cents: z.number() });
const refundThenAnswer = ({ toolResults }: ScriptedRequest): ScriptedStep =>
  toolResults.length > 0 ? { text: ANSWER, usage } : { ...CALL_REFUND, usage };

function recordingRig(options: RigOptions = {}) {
  const sink = memorySink();
  const gate = { tools: { refund: { once: (args: typeof REFUND) => args.orderId } } };
  return {
    sink,
    rig: createRig({ retry: QUICK, trace: sink, record: true, gate, onEvent() {}, ...options }),
  };
}

const APPS = {
  StateGraph: (
    rig: Rig,
    model: Model,
    tools: StructuredToolInterface[],
    options?: Options,
    checkpointer?: MemorySaver,
  ) =>
    toolGraph(
      rigChatModel(rig, model, options).bindTools(tools),
      rigTools(rig, tools),
      checkpointer,
    ),
  createAgent: (
    rig: Rig,
    model: Model,
    tools: StructuredToolInterface[],
    options?: Options,
    checkpointer?: MemorySaver,
  ) =>
    createAgent({
      model,
      tools,
      checkpointer,
      middleware: [rigMiddleware(rig, options)],
    }) as unknown as ReturnType<typeof toolGraph>,
};

describe.each(Object.entries(APPS))('%s', (_, build) => {
  test.each(across(WAYS))(
    'a $format run by $way through an overload, a cut-off call and a fallback replays',
    async ({ format, way }) => {
      const other = format === 'anthropic' ? 'responses' : 'anthropic';
      const steps: ScriptedStep[] = [{ text: 'Lost', fault: 'error-event' }, CUT_OFF, CALL_REFUND];
      const primary = scripted(format, ({ index }) => steps[index] ?? { status: 529 });
      const backup = scripted(other, [{ text: ANSWER, usage }]);
      const { refund, runs } = refundTool();
      const run = (rig: Rig): Promise<string> =>
        textOf(build(rig, primary.model, [refund], { fallbacks: [backup.model] }), way);
      const { rig, sink } = recordingRig();
      expect(await rig.run(() => run(rig))).toBe(ANSWER);
      expect(rig.cost.byModel()[MODELS[other]]?.costUsd).toBeCloseTo(
        priceUsage(MODELS[other], usage),
        10,
      );

      const fresh = recordingRig().rig;
      expect(await fresh.replay(sink.lines, () => run(fresh))).toBe(ANSWER);
      expect([primary.requests.length, backup.requests.length, fresh.cost.totalCostUsd]).toEqual([
        6, 1, 0,
      ]);
      expect(runs).toEqual([REFUND]);
    },
  );

  test('concurrent runs on one model keep their own cost, tenant and context', async () => {
    const seen: unknown[] = [];
    const { rig } = recordingRig({
      gate: {
        tools: {
          refund: {
            once: () => 'A1',
            validate: (_, { tenant, context }) => seen.push([tenant, context]),
          },
        },
      },
    });
    const { refund, runs } = refundTool();
    const app = build(rig, scripted('openai', refundThenAnswer).model, [refund]);
    const costs = await Promise.all(
      ['acme', 'globex', 'acme'].map((tenant) =>
        rig.run({ tenant, context: `of ${tenant}` }, async ({ cost }) => {
          await app.invoke(question());
          return cost.totalCostUsd;
        }),
      ),
    );
    for (const cost of costs) expect(cost).toBeCloseTo(2 * priceUsage(MODELS.openai, usage), 10);
    expect(seen.map(String).sort()).toEqual(['acme,of acme', 'acme,of acme', 'globex,of globex']);
    expect(runs).toHaveLength(2);
  });

  test('a stream that is read after the callback returned stays in its run', async () => {
    const { rig, sink } = recordingRig();
    const app = build(rig, scripted('openai', refundThenAnswer).model, [refundTool().refund]);
    const { stream, cost } = await rig.run({ id: 'late' }, async ({ cost }) => ({
      cost,
      stream: await app.stream(question(), { streamMode: 'messages' }),
    }));
    await collect(stream);
    expect(cost.byModel()[MODELS.openai]?.calls).toBe(2);
    expect(
      sink.records.filter(({ name }) => name.endsWith('_call')).map(({ run_id }) => run_id),
    ).toEqual(['late', 'late', 'late']);
  });

  test("a run's budget stops it, and works without a run too", async () => {
    const { rig } = recordingRig();
    const { model, requests } = scripted('openai', refundThenAnswer);
    const app = build(rig, model, [refundTool().refund]);
    expect(
      BudgetExceededError.find(
        await thrownBy(rig.run({ budgetUsd: 1e-6 }, () => app.invoke(question()))),
      ),
    ).toBeDefined();
    expect(requests).toEqual([]);
    expect(await textOf(app, 'invoke')).toBe(ANSWER);
    expect(rig.cost.byModel()[MODELS.openai]?.calls).toBe(2);
  });

  test('an interrupt pauses one run, another resumes it, and both replay', async () => {
    const { refund, runs } = refundTool();
    const ask = tool(() => interrupt('Sure?'), { name: 'ask', schema: z.object({}) });
    const { model, requests } = scripted('openai', [
      { toolCalls: [{ name: 'ask' }] },
      CALL_REFUND,
      ANSWER,
    ]);
    const config = { configurable: { thread_id: 'one' } };
    const { rig, sink } = recordingRig();
    const app = build(rig, model, [refund, ask], {}, new MemorySaver());
    expect(await rig.run({ id: 'pause' }, () => app.invoke(question(), config))).toMatchObject({
      __interrupt__: [{ value: 'Sure?' }],
    });
    expect(
      (
        await rig.run({ id: 'resume' }, () => app.invoke(new Command({ resume: 'Yes.' }), config))
      ).messages.at(-1)?.text,
    ).toBe(ANSWER);

    const again = build(rig, model, [refund, ask], {}, new MemorySaver());
    const lines = [...sink.lines];
    expect(
      await rig.replay(lines, () => again.invoke(question(), config), { runId: 'pause' }),
    ).toMatchObject({ __interrupt__: [{ value: 'Sure?' }] });
    expect(
      (
        await rig.replay(lines, () => again.invoke(new Command({ resume: 'Yes.' }), config), {
          runId: 'resume',
        })
      ).messages.at(-1)?.text,
    ).toBe(ANSWER);
    expect([requests.length, runs.length]).toEqual([3, 1]);
  });

  test('the loop guard counts per run, not per thread', async () => {
    const rig = createRig();
    const { refund, runs } = refundTool();
    const { model } = scripted('openai', ({ index }) => (index % 2 === 0 ? CALL_REFUND : ANSWER));
    const app = build(rig, model, [refund], {}, new MemorySaver());
    for (let turn = 0; turn < 5; turn++)
      await rig.run(() => app.invoke(question(), { configurable: { thread_id: 'one' } }));
    expect(runs).toHaveLength(5);
  });

  test("so it does for a tool that is registered on the rig's gate, with the run's context", async () => {
    const rig = createRig();
    const contexts: unknown[] = [];
    rig.gate.registerTool({
      name: 'refund',
      schema: refundSchema,
      execute: (_, { context }) => void contexts.push(context),
    });
    const { model } = scripted('openai', ({ index }) => (index % 2 === 0 ? CALL_REFUND : ANSWER));
    const app = build(rig, model, toLangChainTools(rig.gate), {}, new MemorySaver());
    const turns = [1, 2, 3, 4, 5];
    for (const context of turns)
      await rig.run({ context }, () =>
        app.invoke(question(), { configurable: { thread_id: 'one' } }),
      );
    expect(contexts).toEqual(turns);
  });

  test('only a misspelt policy is reported, also when no tool is called', async () => {
    const events: RigEvent[] = [];
    const rig = createRig({
      gate: { tools: { refund: {}, refnud: {} } },
      onEvent: (event) => events.push(event),
    });
    await rig.run(() =>
      build(rig, scripted('openai', [ANSWER]).model, [refundTool().refund]).invoke(question()),
    );
    expect(events.filter(({ type }) => type === 'rig.unmatched_policy')).toMatchObject([
      { toolName: 'refnud' },
    ]);
  });

  test('a replay that streams in another way than its recording is an error', async () => {
    const { rig, sink } = recordingRig();
    const app = build(rig, scripted('openai', () => ANSWER).model, []);
    for (const [recorded, replayed] of [
      ['invoke', 'messages'],
      ['messages', 'events-v3'],
      ['events-v3', 'messages'],
    ] as const) {
      await rig.run({ id: recorded }, () => textOf(app, recorded));
      const replay = rig.replay([...sink.lines], () => textOf(app, replayed), { runId: recorded });
      expect(ReplayDivergenceError.find(await thrownBy(replay))).toBeDefined();
    }
  });

  test('a replay names the message that changed', async () => {
    const { rig, sink } = recordingRig();
    const app = build(rig, scripted('openai', [ANSWER]).model, []);
    await rig.run(() => app.invoke(question()));
    const error = await thrownBy(
      rig.replay([...sink.lines], () => app.invoke({ messages: ['Refund order B2.'] })),
    );
    expect(ReplayDivergenceError.find(error)?.message).toContain('messages[0].content');
  });
});

test('a rigChatModel inside an agent with rigMiddleware is retried and metered once', async () => {
  const { rig, sink } = recordingRig();
  const { model, requests } = scripted('openai', (request) =>
    request.index < 2 ? refundThenAnswer(request) : { status: 503 },
  );
  const { refund, runs } = refundTool();
  const agent = createAgent({
    model: rigChatModel(rig, model, { label: 'own' }),
    tools: rigTools(rig, [refund]),
    middleware: [rigMiddleware(rig)],
  });
  await rig.run(() => agent.invoke(question()));
  expect(rig.cost.byLabel().own?.calls).toBe(2);
  expect(rig.cost.totalCostUsd).toBeCloseTo(2 * priceUsage(MODELS.openai, usage), 10);
  expect(sink.records.filter(({ name }) => name === 'tool_call')).toHaveLength(1);
  expect(runs).toHaveLength(1);
  await thrownBy(agent.invoke(question()));
  expect(requests).toHaveLength(5);
});

test('a backup keeps options of its own, and not those that describe the first model', async () => {
  const { rig } = recordingRig();
  const down = scripted('openai', () => ({ status: 503 }));
  const own = rigChatModel(rig, scripted('anthropic', [{ text: ANSWER, usage }]).model, {
    label: 'backup',
  });
  await rigChatModel(rig, down.model, {
    label: 'first',
    retry: { maxAttempts: 2 },
    fallbacks: [down.model, own],
  }).invoke('Hi');
  expect(down.requests).toHaveLength(4);
  expect(rig.cost.byLabel().backup?.costUsd).toBeCloseTo(priceUsage(MODELS.anthropic, usage), 10);
});

test('a recording in which a tool bypassed the rig is not replayed', async () => {
  const { rig, sink } = recordingRig({ gate: {} });
  const { refund, runs } = refundTool();
  const graph = toolGraph(
    rigChatModel(rig, scripted('anthropic', refundThenAnswer).model).bindTools([refund]),
    [refund],
  );
  await rig.run(() => graph.invoke(question()));
  expect(
    UnguardedToolError.find(
      await thrownBy(rig.replay([...sink.lines], () => graph.invoke(question()))),
    )?.toolNames,
  ).toEqual(['refund']);
  expect(runs).toHaveLength(1);
});

describe.each(across(['invoke', 'messages']))('$format by $way', ({ format, way }) => {
  test('an answer tool replays under the new number that LangChain gives it', async () => {
    const { rig, sink } = recordingRig();
    const { model, requests } = scripted(format, ({ body }) => ({
      toolCalls: [
        {
          name: /extract-\d+/.exec(JSON.stringify(body.tools))?.[0] ?? '',
          arguments: { cents: 5 },
        },
      ],
    }));
    const run = async (): Promise<unknown> => {
      const agent = createAgent({
        model: rigChatModel(rig, model),
        responseFormat: toolStrategy(receipt),
      });
      if (way === 'invoke') return (await agent.invoke(question())).structuredResponse;
      const parts = await collect(
        await agent.stream(question(), { streamMode: ['messages', 'values'] }),
      );
      return Object(parts.at(-1)?.[1]).structuredResponse;
    };
    expect(await rig.run(run)).toEqual({ cents: 5 });
    expect(await rig.replay([...sink.lines], run)).toEqual({ cents: 5 });
    expect(requests).toHaveLength(1);
  });
});

test.each(FORMATS)(
  'a repaired withStructuredOutput of %s is metered and replays',
  async (format) => {
    const { rig, sink } = recordingRig();
    const { model } = scripted(format, [
      { toolCalls: [{ name: 'extract', arguments: { cents: 'x' } }] },
      { toolCalls: [{ name: 'extract', arguments: { cents: 5 } }] },
    ]);
    const asking = rigChatModel(rig, model).withStructuredOutput(receipt, {
      method: 'functionCalling',
    });
    expect(await rig.run(() => asking.invoke('Hi'))).toEqual({ cents: 5 });
    expect(await rig.replay([...sink.lines], () => asking.invoke('Hi'))).toEqual({ cents: 5 });
    expect(rig.cost.byModel()[MODELS[format]]?.calls).toBe(2);
  },
);

test('a mistake is refused where it is made', () => {
  const rig = createRig();
  // @ts-expect-error: misspelt
  expect(() => rigMiddleware(rig, { fallback: [] })).toThrow(/no option "fallback"/);
  expect(() => rigMiddleware(rig, { output: { maxAttempts: 0 } })).toThrow(/maxAttempts/);
  expect(() => rigTools(rig, [{ name: 'refund', execute() {} }])).toThrow(/toLangChainTools/);
  // @ts-expect-error: swapped
  expect(() => rigChatModel(scripted('openai', []).model, rig)).toThrow(/rig must be/);
});

test('refuses a first model whose tools a fallback would lack', () => {
  const [gpt, backup] = [1, 2].map(() => new ChatOpenAI({ model: 'gpt-4o-mini', apiKey: 'test' }));
  const tools = [tool(() => 'Paid', { name: 'refund', schema: z.object({}) })];
  const withFallback = (fallback) =>
    rigChatModel(createRig(), gpt.bindTools(tools), { fallbacks: [fallback] });
  expect(() => withFallback(backup)).toThrow('call bindTools on the result');
  expect(() => withFallback(backup.bindTools(tools))).not.toThrow();
});
