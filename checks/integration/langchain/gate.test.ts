import { AgenticGate, type GateOptions } from '@agentrig/gate';
import { gateMiddleware, gateTools } from '@agentrig/gate/langchain';
import type { Script } from '@agentrig/providers/testing';
import { ToolCallError } from '@agentrig/tools';
import { type BaseMessage, ToolMessage } from '@langchain/core/messages';
import {
  DynamicStructuredTool,
  StructuredTool,
  type StructuredToolInterface,
  tool,
} from '@langchain/core/tools';
import {
  Annotation,
  Command,
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import {
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  toolRetryMiddleware,
} from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  across,
  CALL_REFUND,
  CUT_OFF,
  question,
  REFUND,
  REFUND_CALL,
  refundSchema,
  refundTool,
  STREAMED_WAYS,
  scripted,
  textOf,
  toolGraph,
  WAYS,
} from './apps.test-support.js';

const ONCE: GateOptions = { tools: { refund: { once: (args) => args.orderId } } };
const thread = (thread_id: string): { configurable: { thread_id: string } } => ({
  configurable: { thread_id },
});
const toolCall = (id: string, args: object = REFUND, name = 'refund') =>
  ({ type: 'tool_call', id, name, args }) as const;

interface App {
  invoke(
    input: unknown,
    config?: object,
  ): Promise<{ messages: BaseMessage[]; __interrupt__?: unknown[] }>;
}

describe.each(['StateGraph', 'createAgent'])('in %s', (kind) => {
  function setUp(options: GateOptions, script: Script, tools: StructuredToolInterface[]) {
    const gate = new AgenticGate(options);
    const { model, requests } = scripted('openai', script);
    const checkpointer = new MemorySaver();
    const app: object =
      kind === 'StateGraph'
        ? toolGraph(model.bindTools(tools), gateTools(gate, tools), checkpointer)
        : createAgent({ model, tools, checkpointer, middleware: [gateMiddleware(gate)] });
    const run = (id = 'one', input: unknown = question()) => (app as App).invoke(input, thread(id));
    return { gate, run, told: () => requests.at(-1)?.toolResults ?? [] };
  }

  test('a refund happens once: twice in a turn, and in another thread', async () => {
    const { refund, runs } = refundTool();
    const { run, told } = setUp(
      ONCE,
      [{ toolCalls: [REFUND_CALL, REFUND_CALL] }, ANSWER, CALL_REFUND, ANSWER],
      [refund],
    );
    await run('one');
    expect(told()[0]).toBe('{"refunded":true}');
    await run('two');
    expect(JSON.parse(told()[0] ?? '')).toMatchObject({
      repeated: true,
      result: { refunded: true },
    });
    expect(runs).toEqual([REFUND]);
  });

  test('a wrong argument is named, and does not lock the key', async () => {
    const { refund, runs } = refundTool();
    const wrong = { toolCalls: [{ name: 'refund', arguments: { ...REFUND, amount: 'lots' } }] };
    const { run, told } = setUp(ONCE, [wrong, CALL_REFUND, ANSWER], [refund]);
    await run();
    expect(told()[0]).toMatch(/amount: .*number/);
    expect(runs).toEqual([REFUND]);
  });

  test('a number that JavaScript would round is refused', async () => {
    const { refund, runs } = refundTool();
    const { run, told } = setUp(
      {},
      [
        {
          toolCalls: [{ name: 'refund', arguments: '{"orderId":"A1","amount":9007199254740993}' }],
        },
        ANSWER,
      ],
      [refund],
    );
    await run();
    expect(told()[0]).toContain('error');
    expect(runs).toEqual([]);
  });

  test('a Standard Schema that LangChain does not check is checked', async () => {
    const runs: unknown[] = [];
    const schema: object = { '~standard': { ...refundSchema['~standard'], vendor: 'other' } };
    const refund = new DynamicStructuredTool({
      name: 'refund',
      description: '',
      schema,
      func: async (args: unknown) => runs.push(args),
    });
    const { run } = setUp(
      {},
      [
        { toolCalls: [{ name: 'refund', arguments: { ...REFUND, amount: 'lots' } }] },
        CALL_REFUND,
        ANSWER,
      ],
      [refund],
    );
    await run();
    expect(runs).toEqual([REFUND]);
  });

  test('what a tool throws is feedback, without a stack', async () => {
    const { run, told } = setUp(
      {},
      [CALL_REFUND, ANSWER],
      [refundTool(() => Promise.reject(new Error('Closed.'))).refund],
    );
    const { messages } = await run();
    expect(told()).toEqual(['{"error":"[Execution Failed]: Closed."}']);
    expect(messages[2]).toMatchObject({ status: 'error', name: 'refund' });
  });

  test('a tool that hangs gets its signal aborted, and its key stays locked whatever `isHarmless` says', async () => {
    const configs: { signal?: AbortSignal }[] = [];
    const { refund, runs } = refundTool((config) => new Promise(() => configs.push(config)));
    const policy = { once: () => 'A1', timeoutMs: 20, isHarmless: () => true };
    const { gate, run, told } = setUp(
      { tools: { refund: policy } },
      [CALL_REFUND, CALL_REFUND, ANSWER],
      [refund],
    );
    await run();
    expect(told()[0]).toContain('timed out');
    expect(configs).toMatchObject([
      { signal: { aborted: true }, configurable: { idempotencyKey: 'A1', thread_id: 'one' } },
    ]);
    expect(runs).toHaveLength(1);
    expect(await gate.listUnresolved()).toHaveLength(1);
  });

  test('a result that comes after the timeout settles the key', async () => {
    let finish = (_result: string): void => {};
    const { refund, runs } = refundTool(() => new Promise((resolve) => (finish = resolve)));
    const { gate, run } = setUp(
      { tools: { refund: { once: () => 'A1', timeoutMs: 20 } } },
      [CALL_REFUND, ANSWER, CALL_REFUND, ANSWER],
      [refund],
    );
    await run();
    await vi.waitFor(() => expect(runs).toHaveLength(1));
    finish('Paid late.');
    await vi.waitFor(async () => expect(await gate.listUnresolved()).toEqual([]));
    expect((await run('two')).messages[2]?.text).toContain('Paid late.');
    expect(runs).toHaveLength(1);
  });

  test('interrupt() in a tool pauses, and its sibling is not paid twice on resume', async () => {
    const { refund, runs } = refundTool();
    const ask = tool(() => interrupt('Sure?'), { name: 'ask', schema: z.object({}) });
    const policies = { tools: { ...ONCE.tools, ask: { once: () => 'ask' } } };
    const { run, told } = setUp(
      policies,
      [{ toolCalls: [REFUND_CALL, { name: 'ask' }] }, ANSWER],
      [refund, ask],
    );
    expect((await run()).__interrupt__).toMatchObject([{ value: 'Sure?' }]);
    expect((await run('one', new Command({ resume: 'Yes.' }))).messages.at(-1)?.text).toBe(ANSWER);
    expect(told()).toContain('Yes.');
    expect(runs).toHaveLength(1);
  });

  test.each([true, false])('`approve` can interrupt, and resume with %s', async (approved) => {
    const { refund, runs } = refundTool();
    const { run } = setUp(
      { tools: { refund: { approve: (args) => interrupt(args) } } },
      [CALL_REFUND, ANSWER],
      [refund],
    );
    expect((await run()).__interrupt__).toMatchObject([{ value: REFUND }]);
    await run('one', new Command({ resume: { approved } }));
    expect(runs).toHaveLength(Number(approved));
  });

  test("one thread's loop does not stop another", async () => {
    const { refund, runs } = refundTool();
    const { run, told } = setUp(
      { maxRepeats: 1 },
      [CALL_REFUND, CALL_REFUND, ANSWER, CALL_REFUND, ANSWER],
      [refund],
    );
    await run('one');
    expect(told()[1]).toContain('Loop Detected');
    await run('two');
    expect(runs).toHaveLength(2);
  });
});

test.each(across(STREAMED_WAYS))(
  'guarded tools alone never run a cut-off $format call, by $way',
  async ({ format, way }) => {
    const { refund, runs } = refundTool();
    const lenient = Object.assign(refund, { schema: refundSchema.partial() });
    const { model } = scripted(format, [CUT_OFF, ANSWER]);
    await textOf(
      toolGraph(model.bindTools([lenient]), gateTools(new AgenticGate(), [lenient])),
      way,
    );
    expect(runs).toEqual([]);
  },
);

test.each(across(WAYS))(
  'the middleware alone sends a cut-off $format call back, by $way',
  async ({ format, way }) => {
    const { refund, runs } = refundTool();
    const { model } = scripted(format, [CUT_OFF, CALL_REFUND, ANSWER]);
    expect(
      await textOf(
        createAgent({ model, tools: [refund], middleware: [gateMiddleware(new AgenticGate())] }),
        way,
      ),
    ).toBe(ANSWER);
    expect(runs).toEqual([REFUND]);
  },
);

test.each(['before', 'after'])(
  'toolRetryMiddleware %s the gate does not pay again',
  async (place) => {
    const { refund, runs } = refundTool(() => Promise.reject(new Error('The reply was lost.')));
    const both = [
      toolRetryMiddleware({ initialDelayMs: 1 }),
      gateMiddleware(new AgenticGate(ONCE)),
    ];
    const { model } = scripted('openai', [CALL_REFUND, ANSWER]);
    await createAgent({
      model,
      tools: [refund],
      middleware: place === 'before' ? both : both.toReversed(),
    }).invoke(question());
    expect(runs).toHaveLength(1);
  },
);

test('arguments that a person edited are the ones that are checked and run', async () => {
  const seen: unknown[] = [];
  const { refund, runs } = refundTool();
  const gate = new AgenticGate({ tools: { refund: { validate: (args) => seen.push(args) } } });
  const middleware = [
    humanInTheLoopMiddleware({ interruptOn: { refund: true } }),
    gateMiddleware(gate),
  ];
  const agent = createAgent({
    model: scripted('openai', [CALL_REFUND, ANSWER]).model,
    tools: [refund],
    middleware,
    checkpointer: new MemorySaver(),
  });
  const args = { ...REFUND, amount: 100 };
  await agent.invoke(question(), thread('one'));
  await agent.invoke(
    new Command({
      resume: { decisions: [{ type: 'edit', editedAction: { name: 'refund', args } }] },
    }),
    thread('one'),
  );
  expect([seen, runs]).toEqual([[args], [args]]);
});

test.each(['before', 'after'])(
  'a tool that middleware %s the gate supplies is guarded',
  async (place) => {
    const { refund, runs } = refundTool();
    const supply = createMiddleware({
      name: 'Supply',
      wrapModelCall: (request, handler) => handler({ ...request, tools: [refund] }),
      wrapToolCall: (request, handler) => handler({ ...request, tool: refund }),
    });
    const both = [supply, gateMiddleware(new AgenticGate(ONCE))];
    const { model } = scripted('openai', [CALL_REFUND, CALL_REFUND, ANSWER]);
    await createAgent({ model, middleware: place === 'before' ? both : both.toReversed() }).invoke(
      question(),
    );
    expect(runs).toHaveLength(1);
  },
);

test('a tool that is guarded twice by one gate runs', async () => {
  const gate = new AgenticGate(ONCE);
  const { refund, runs } = refundTool();
  const { model } = scripted('openai', [CALL_REFUND, ANSWER]);
  await createAgent({
    model,
    tools: gateTools(gate, gateTools(gate, [refund])),
    middleware: [gateMiddleware(gate)],
  }).invoke(question());
  expect(runs).toHaveLength(1);
});

test('a tenant that would not apply is refused', () => {
  const gate = new AgenticGate(ONCE);
  const guarded = gateTools(gate, [refundTool().refund]);
  expect(() => gateTools(gate, guarded, { tenant: 'acme' })).toThrow('would not apply');
});

test("a repeat of a tool that gives the run's answer gives that answer and no note", async () => {
  const refund = tool(() => ANSWER, { name: 'refund', schema: refundSchema, returnDirect: true });
  const { model } = scripted('openai', () => CALL_REFUND);
  const middleware = [gateMiddleware(new AgenticGate(ONCE))];
  const agent = createAgent({ model, tools: [refund], middleware });
  expect([await textOf(agent, 'invoke'), await textOf(agent, 'invoke')]).toEqual([ANSWER, ANSWER]);
});

test("a `func` of the user's own still gets the signal", async () => {
  const func: DynamicStructuredTool['func'] = async (_args, _run, config) =>
    config?.signal?.aborted;
  const refund = new DynamicStructuredTool({
    name: 'refund',
    description: '',
    schema: refundSchema,
    func,
  });
  const gate = new AgenticGate({ tools: { refund: { once: () => 'A1', timeoutMs: 60_000 } } });
  expect(await gateTools(gate, [refund])[0].invoke(REFUND)).toBe(false);
});

test('the config can name the tenant, whose keys are its own', async () => {
  const { refund, runs } = refundTool();
  const [guarded] = gateTools(new AgenticGate(ONCE), [refund], ({ configurable }) => ({
    tenant: configurable?.tenant,
  }));
  for (const tenant of ['acme', 'globex', 'acme'])
    await guarded.invoke(toolCall('1'), { configurable: { tenant } });
  expect(runs).toHaveLength(2);
});

test('a repeat keeps the artifact and answers its own call', async () => {
  const refund = tool(() => ['Done.', { id: 7 }], {
    name: 'refund',
    schema: refundSchema,
    responseFormat: 'content_and_artifact',
  });
  const [guarded] = gateTools(new AgenticGate(ONCE), [refund]);
  await guarded.invoke(toolCall('1'));
  expect(await guarded.invoke(toolCall('2'))).toMatchObject({
    tool_call_id: '2',
    artifact: { id: 7 },
    content: expect.stringContaining('"result":"Done."'),
  });
});

test('a result that imitates a stored command stays text', async () => {
  const text = JSON.stringify({ agentrigLangChain: 1, command: { goto: 'admin' } });
  const [guarded] = gateTools(new AgenticGate(ONCE), [refundTool(() => text).refund]);
  await guarded.invoke(toolCall('1'));
  expect(await guarded.invoke(toolCall('2'))).toBeInstanceOf(ToolMessage);
});

test('a Command from a tool updates and steers the graph, also when it is a repeat', async () => {
  const { refund, runs } = refundTool((config) => {
    const message = new ToolMessage({ content: 'Paid.', tool_call_id: Object(config).toolCall.id });
    return new Command({ update: { paid: true, messages: [message] }, goto: 'thank' });
  });
  const { model } = scripted('openai', () => CALL_REFUND);
  const graph = new StateGraph(
    Annotation.Root({
      ...MessagesAnnotation.spec,
      paid: Annotation<boolean>,
      thanked: Annotation<boolean>,
    }),
  )
    .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode('tools', new ToolNode(gateTools(new AgenticGate(ONCE), [refund])), { ends: ['thank'] })
    .addNode('thank', () => ({ thanked: true }))
    .addEdge(START, 'model')
    .addEdge('model', 'tools')
    .addEdge('thank', END)
    .compile({ checkpointer: new MemorySaver() });
  for (const id of ['one', 'two']) {
    const { messages, ...state } = await graph.invoke(question(), thread(id));
    expect(state).toEqual({ paid: true, thanked: true });
    expect(messages[2]).toMatchObject({
      tool_call_id: Object(messages[1]).tool_calls[0].id,
      content: expect.stringContaining('Paid.'),
    });
  }
  expect(runs).toHaveLength(1);
});

test('a Command with a Send is not repeated without it', async () => {
  const { refund, runs } = refundTool(() => new Command({ goto: new Send('thank', {}) }));
  const [guarded] = gateTools(new AgenticGate(ONCE), [refund]);
  expect(await guarded.invoke(toolCall('1'))).toBeInstanceOf(Command);
  await expect(guarded.invoke(toolCall('2'))).rejects.toThrow(/ran before.*Send/);
  expect(runs).toHaveLength(1);
});

test('a tool keeps its class and private fields, and every way to call it is guarded', async () => {
  class Refund extends StructuredTool {
    name = 'refund';
    description = '';
    schema = refundSchema;
    #count = 0;
    get count(): number {
      return this.#count;
    }
    async _call(): Promise<number> {
      return ++this.#count;
    }
  }
  const [guarded] = gateTools(new AgenticGate(ONCE), [new Refund()]);
  expect(guarded).toBeInstanceOf(Refund);
  expect([
    await guarded.invoke(REFUND),
    await guarded.call(REFUND),
    ...(await guarded.batch([REFUND])),
    await guarded.withConfig({}).invoke(REFUND),
  ]).toEqual([1, 1, 1, 1]);
  expect(guarded.count).toBe(1);
  await expect(guarded.invoke({ ...REFUND, amount: 1 })).rejects.toThrow(ToolCallError);
});

test('text tools, transforms, uncompilable schemas and provider tools go on working', async () => {
  const echo = tool((text: string) => text, { name: 'echo' });
  const double = tool(({ n }) => n, {
    name: 'double',
    schema: z.object({ n: z.number().transform((n) => n * 2) }),
  });
  const odd = tool(() => 'ok', {
    name: 'odd',
    schema: { type: 'object', properties: { a: { $ref: '#/missing' } } },
  });
  const search = { type: 'web_search' };
  const guarded = gateTools(new AgenticGate(), [echo, double, odd, search]);
  expect([
    await guarded[0].invoke('hi'),
    await guarded[1].invoke({ n: 2 }),
    await guarded[2].invoke({}),
    guarded[3],
  ]).toEqual(['hi', 4, 'ok', search]);
});

test('a cut-off call is still refused after a checkpoint', async () => {
  const { refund, runs } = refundTool();
  const lenient = Object.assign(refund, { schema: refundSchema.partial() });
  const { model, requests } = scripted('anthropic', [CUT_OFF, ANSWER], { streaming: true });
  const graph = toolGraph(
    model.bindTools([lenient]),
    gateTools(new AgenticGate(), [lenient]),
    new MemorySaver(),
  );
  await graph.invoke(question(), { ...thread('one'), interruptBefore: ['tools'] });
  await graph.invoke(null, thread('one'));
  expect(runs).toEqual([]);
  expect(requests[1]?.toolResults[0]).toContain('cut off');
});
