import { once } from 'node:events';
import { AgenticGate, type GateOptions } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { ToolCallError } from '@agentrig/tools';
import {
  generateText,
  jsonSchema,
  type ModelMessage,
  streamText,
  type ToolSet,
  tool,
  toolSearch,
} from 'ai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  AGENT,
  ANSWER,
  ask,
  CALL,
  CALL_REFUND,
  collect,
  MODES,
  REFUND,
  refundSchema,
  refundTool,
  scripted,
} from './app.test-support.js';

const onceGate = (options: GateOptions = {}): AgenticGate =>
  new AgenticGate({ tools: { refund: { once: (args) => args.orderId } }, ...options });
const unchecked = jsonSchema<typeof REFUND>({
  type: 'object',
  properties: { orderId: { type: 'string' }, amount: { type: 'number' } },
});
const WRONG = { toolCalls: [{ name: 'refund', arguments: { ...REFUND, amount: 'lots' } }] };

describe.each(MODES)('%s', (mode) => {
  it('pays once, tells the model of each repeat, and gives the application plain outputs', async () => {
    const { model, requests } = scripted([{ toolCalls: [CALL, CALL] }, CALL_REFUND, ANSWER]);
    const { tools, execute } = refundTool();
    const { steps } = await ask(mode, { model, tools: gateTools(onceGate(), tools) });
    expect(execute).toHaveBeenCalledOnce();
    expect(steps.flatMap((step) => step.toolResults).map(({ output }) => output)).toEqual(
      Array(3).fill({ refunded: true }),
    );
    expect(requests[2]?.toolResults.map((text) => text.includes('"repeated":true'))).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('checks a jsonSchema() that has no validate', async () => {
    const execute = vi.fn(() => 'Done.');
    const { model, requests } = scripted([WRONG, CALL_REFUND, ANSWER]);
    await ask(mode, {
      model,
      tools: gateTools(onceGate(), { refund: tool({ inputSchema: unchecked, execute }) }),
    });
    expect(requests[2]?.toolResults).toEqual([
      expect.stringContaining('amount: expected number'),
      'Done.',
    ]);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('hands the client only valid calls of a tool with no execute', async () => {
    const { model, requests } = scripted([WRONG, CALL_REFUND]);
    const { steps } = await ask(mode, {
      model,
      tools: gateTools(onceGate(), { refund: tool({ inputSchema: unchecked }) }),
    });
    expect(requests[1]?.toolResults[0]).toContain('$.amount');
    expect(steps[1]).toMatchObject({ toolCalls: [{ input: REFUND }], toolResults: [] });
  });

  it('reports a throw as a tool-error that keeps it, and shows the model the masked text', async () => {
    const cause = new Error('password=hunter2');
    const { model, requests } = scripted([CALL_REFUND, ANSWER]);
    const gate = new AgenticGate({ maskError: () => 'Try later.' });
    const { steps } = await ask(mode, {
      model,
      tools: gateTools(gate, refundTool(() => Promise.reject(cause)).tools),
    });
    const failed = steps[0]?.content.find((part) => part.type === 'tool-error');
    expect(ToolCallError.find(failed?.error)).toMatchObject({ reason: 'execution', cause });
    expect(requests[1]?.toolResults).toEqual([expect.stringContaining('failed: Try later."')]);
  });

  it('pays once for an approval that is submitted twice, and not for a denial', async () => {
    const { tools, execute } = refundTool();
    const { model } = scripted(({ toolResults }) =>
      toolResults.length > 0 ? ANSWER : CALL_REFUND,
    );
    const { prompt, ...agent } = AGENT;
    const settings = {
      ...agent,
      model,
      tools: gateTools(onceGate(), tools),
      toolApproval: { refund: 'user-approval' as const },
    };
    const call = async (messages: ModelMessage[]) =>
      mode === 'streamText'
        ? streamText({ ...settings, messages })
        : generateText({ ...settings, messages });
    const asked = await call([{ role: 'user', content: prompt }]);
    const request = (await asked.content).find((part) => part.type === 'tool-approval-request');
    const history = await asked.responseMessages;
    const decide = async (approved: boolean): Promise<string> => {
      const decision = {
        type: 'tool-approval-response',
        approvalId: String(request?.approvalId),
        approved,
      } as const;
      return (
        await call([
          { role: 'user', content: prompt },
          ...history,
          { role: 'tool', content: [decision] },
        ])
      ).text;
    };
    await decide(false);
    expect(execute).not.toHaveBeenCalled();
    expect(await Promise.all([decide(true), decide(true)])).toEqual([ANSWER, ANSWER]);
    expect(execute).toHaveBeenCalledOnce();
  });
});

/** What the model is told, after it has made these calls one by one. */
async function told(tools: ToolSet, calls = 1): Promise<readonly string[] | undefined> {
  const { model, requests } = scripted([...Array(calls).fill(CALL_REFUND), ANSWER]);
  await generateText({ ...AGENT, model, tools });
  return requests.at(-1)?.toolResults;
}

it.each([['text'], [undefined], [{ at: new Date(0), gone: undefined }]])(
  'shows the model %j as the SDK would',
  async (value) => {
    const { tools } = refundTool(() => value);
    expect(await told(gateTools(new AgenticGate(), tools))).toEqual(await told(tools));
  },
);

it('keeps toModelOutput, also for a repeat', async () => {
  const refund = tool({
    inputSchema: refundSchema,
    execute: () => ({ id: 're_1', card: '4242' }),
    toModelOutput: ({ output }) => ({ type: 'text', value: output.id }),
  });
  expect(await told(gateTools(onceGate(), { refund }), 2)).toEqual([
    're_1',
    expect.stringMatching(/"repeated":true.*"result":"re_1"}$/),
  ]);
});

it("cuts a result at the gate's maxResultChars", async () => {
  const [text] =
    (await told(
      gateTools(new AgenticGate({ maxResultChars: 300 }), refundTool(() => 'x'.repeat(999)).tools),
    )) ?? [];
  expect(text).toHaveLength(300);
  expect(text).toContain('"truncated":true');
});

it("applies a schema's transforms once, and passes the SDK's options on", async () => {
  const execute = vi.fn();
  const inputSchema = refundSchema.extend({ amount: z.number().transform((cents) => cents / 100) });
  const tools = gateTools(onceGate(), {
    refund: tool({ inputSchema, contextSchema: z.object({ user: z.string() }), execute }),
  });
  await generateText({
    ...AGENT,
    model: scripted([CALL_REFUND, ANSWER]).model,
    tools,
    toolsContext: { refund: { user: 'u1' } },
  });
  expect(execute).toHaveBeenCalledWith(
    { orderId: 'A1', amount: 25 },
    expect.objectContaining({ context: { user: 'u1' }, toolCallId: 'call_0_0' }),
  );
});

describe('an async generator', () => {
  it('streams its progress, and a repeat gives the last value', async () => {
    const reader = new EventTarget();
    const seen = once(reader, 'read');
    const refund = tool({
      inputSchema: refundSchema,
      async *execute() {
        yield 'started';
        await seen;
        yield 'done';
      },
    });
    const { model } = scripted([CALL_REFUND, CALL_REFUND, ANSWER]);
    const outputs: string[] = [];
    for await (const part of streamText({
      ...AGENT,
      model,
      tools: gateTools(onceGate(), { refund }),
    }).stream) {
      if (part.type !== 'tool-result') continue;
      outputs.push(`${part.output}${part.preliminary ? '…' : ''}`);
      reader.dispatchEvent(new Event('read'));
    }
    expect(outputs).toEqual(['started…', 'done…', 'done', 'done…', 'done']);
  });

  it('times out halfway, with its signal aborted', async () => {
    const signals: (AbortSignal | undefined)[] = [];
    const refund = tool({
      inputSchema: refundSchema,
      async *execute(_args, { abortSignal }) {
        signals.push(abortSignal);
        yield 'started';
        await new Promise(() => {});
      },
    });
    const gate = new AgenticGate({ tools: { refund: { timeoutMs: 1 } } });
    expect(await told(gateTools(gate, { refund }))).toEqual([expect.stringContaining('timed out')]);
    expect(signals[0]?.aborted).toBe(true);
  });

  it('is run to its end when a plain function returns it', async () => {
    async function* steps(): AsyncGenerator<string> {
      yield* ['started', 'done'];
    }
    const refund = tool({ inputSchema: refundSchema, execute: () => steps() });
    expect(await told(gateTools(onceGate(), { refund }))).toEqual(['done']);
  });
});

it('stops the run on an abort, though the tool ignores its signal', async () => {
  const controller = new AbortController();
  const { tools } = refundTool(() => new Promise(() => controller.abort()));
  const { model, requests } = scripted([CALL_REFUND, ANSWER]);
  const running = generateText({
    ...AGENT,
    model,
    tools: gateTools(onceGate(), tools),
    abortSignal: controller.signal,
  });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(requests).toHaveLength(1);
});

it('counts ignored warnings by response, not by call', async () => {
  const { model } = scripted([CALL_REFUND, { toolCalls: [CALL, CALL] }, CALL_REFUND, ANSWER]);
  const gate = new AgenticGate({ maxRepeats: 1 });
  const guard = vi.spyOn(gate, 'guard');
  await generateText({
    ...AGENT,
    model,
    tools: gateTools(gate, refundTool().tools, { scope: 'ticket-42' }),
  });
  const results = await Promise.all(guard.mock.results.map(({ value }) => value));
  expect(results.map(({ timesIgnored }) => timesIgnored)).toEqual([undefined, 0, 0, 1]);
});

it('keeps tenants apart, and guards a tool only once', async () => {
  const gate = onceGate();
  const { tools, execute } = refundTool();
  for (const tenant of ['a', 'b', 'a'])
    await told(gateTools(gate, gateTools(gate, tools, { tenant })));
  expect(execute).toHaveBeenCalledTimes(2);
  expect(() => gateTools(gate, gateTools(gate, tools), { tenant: 'a' })).toThrow(
    /already goes through/,
  );
});

it("keeps the SDK's tool search working", async () => {
  const { tools, execute } = refundTool();
  const { model } = scripted([
    { toolCalls: [{ name: 'search', arguments: { query: 'refund' } }] },
    CALL_REFUND,
    ANSWER,
  ]);
  const all = { search: toolSearch(), refund: { ...tools.refund, deferLoading: true } };
  await collect(streamText({ ...AGENT, model, tools: gateTools(onceGate(), all) }).stream);
  expect(execute).toHaveBeenCalledOnce();
});

it('refuses what is no tool set', () => {
  expect(() => gateTools(onceGate(), [] as never)).toThrow(/tools must be an object/);
  expect(() => gateTools(onceGate(), { refund: { schema: {}, execute() {} } } as never)).toThrow(
    /toAiSdkTools/,
  );
  expect(() => gateTools({} as never, {})).toThrow(/AgenticGate/);
});
