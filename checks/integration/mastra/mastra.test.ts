// One file, since loading Mastra takes longer than these tests do.
import {
  BudgetExceededError,
  defineTool,
  RetryExhaustedError,
  RunPausedError,
  ToolLoopError,
  UnguardedToolError,
} from '@agentrig/all';
import { rigTools as rigAiSdkTools } from '@agentrig/all/ai-sdk';
import { sqliteState } from '@agentrig/all/sql';
import { AgenticGate } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { serve } from '@agentrig/internal/testing/serve';
import type { Script, ScriptedReply } from '@agentrig/providers/testing';
import { toAiSdkTools } from '@agentrig/tools/ai-sdk';
import { type ToolSet, tool } from 'ai';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';

type App = typeof import('./app.test-support.js');

const app = (hasNode22 ? await import('./app.test-support.js') : {}) as App;
const { agentOf, ask, createTool, refunding, refundSchema, rigModel, rigTools, setUp } = app;

const MODES = ['generate', 'stream'] as const;
const DONE = 'Done.';
const REFUND = calling('refund', { orderId: 'A1' });
const REFUND_THEN_ANSWER: Script = ({ toolResults }) => (toolResults.length > 0 ? DONE : REFUND);
const REPEATED = /already did this/;

function calling(name: string, args: object): ScriptedReply {
  return { toolCalls: [{ name, arguments: args }] };
}

describe.skipIf(!hasNode22)('results', () => {
  const bindings = ['mastra', 'ai-sdk', 'gate'] as const;
  const kinds = ['createTool', 'tool'] as const;
  test.each(bindings.flatMap((binding) => kinds.map((kind) => [binding, kind])))(
    'the %s binding shows a result of %s, and tells of a repeat and of a cut',
    async (binding, kind) => {
      const gate = { maxResultChars: 300, tools: { refund: { once: () => 'A1' } } };
      const { rig, model, requests } = setUp([REFUND, REFUND, calling('read', {}), DONE], { gate });
      // It looks like what the AI SDK passes to `toModelOutput`.
      const receipt = { input: 'A1', output: 're_1' };
      const make = (result: unknown) => {
        const fields = { description: 'A tool.', inputSchema: z.object({}) };
        const execute = async () => result;
        return kind === 'tool'
          ? tool({ ...fields, execute })
          : createTool({ ...fields, id: crypto.randomUUID(), execute });
      };
      const own = { refund: make(receipt), read: make('x'.repeat(1000)) };
      const tools = {
        mastra: () => rigTools(rig, own),
        'ai-sdk': () => rigAiSdkTools(rig, own as ToolSet),
        gate: () => gateTools(new AgenticGate(gate), own as ToolSet),
      }[binding as (typeof bindings)[number]]();

      const { toolResults } = await ask(agentOf({ model, tools }), 'generate');

      const [first, repeat, cut] = requests.at(-1)?.toolResults ?? [];
      expect(first).toBe(JSON.stringify(receipt));
      expect(repeat).toMatch(/already did this.*re_1/);
      expect(cut).toMatch(/was cut.*xxx/);
      const seen = toolResults.map(({ payload }) => payload.result);
      expect(seen).toEqual([receipt, receipt, 'x'.repeat(1000)]);
    },
  );

  test.each(['Paid.', 0, false])('only the model is told of a repeat of %j', async (result) => {
    const { rig, model, requests } = setUp([REFUND, REFUND, DONE]);
    const { refund, paid } = refunding(result);
    const output = await ask(agentOf({ model, tools: rigTools(rig, { refund }) }), 'stream');
    expect(output.toolResults.map(({ payload }) => payload.result)).toEqual([result, result]);
    const [first, repeat = ''] = requests[2]?.toolResults ?? [];
    expect(first).toBe(String(result));
    expect(JSON.parse(repeat)).toEqual({
      repeated: true,
      note: expect.stringMatching(REPEATED),
      result,
    });
    expect(paid).toEqual(['A1']);
  });

  test('a repeat of no result stays that', async () => {
    const { rig, model } = setUp([REFUND, REFUND, DONE]);
    const { refund, paid } = refunding(null);
    const output = await ask(agentOf({ model, tools: rigTools(rig, { refund }) }), 'generate');
    expect(output.toolResults.map(({ payload }) => payload.result)).toEqual([null, null]);
    expect(paid).toEqual(['A1']);
  });

  test.each(MODES)('of equal results, only the repeat is called one in %s', async (mode) => {
    const toolCalls = ['B2', 'A1'].map((orderId) => ({ name: 'refund', arguments: { orderId } }));
    const { rig, model, requests } = setUp([REFUND, { toolCalls }, DONE]);
    const outputs: unknown[] = [];
    const { refund } = refunding(0, {
      // The repeat, which is the later call, ends first.
      execute: () => new Promise((resolve) => setTimeout(resolve, 20, 'Paid.')),
      outputSchema: z.string(),
      onOutput: ({ output }: { output: unknown }) => outputs.push(output),
    });
    await ask(agentOf({ model, tools: rigTools(rig, { refund }) }), mode);
    expect(requests[2]?.toolResults).toEqual(['Paid.', 'Paid.', expect.stringMatching(REPEATED)]);
    expect(outputs).toEqual(Array(3).fill('Paid.'));
  });

  test("a tool's own toModelOutput gets its own result, also on a repeat", async () => {
    const { rig, model, requests } = setUp([REFUND, REFUND, DONE]);
    const toModelOutput = (id: string) => ({ type: 'text', value: `Refund ${id}` });
    const { refund } = refunding('re_1', { toModelOutput });
    await ask(agentOf({ model, tools: rigTools(rig, { refund }) }), 'generate');
    expect(requests[2]?.toolResults).toEqual([
      'Refund re_1',
      expect.stringMatching(/already did this.*"Refund re_1"/),
    ]);
  });

  test.each(['list', 'gate'])('toAiSdkTools of a %s works on Mastra', async (source) => {
    const { rig, model, requests } = setUp([REFUND, REFUND, DONE]);
    const fields = { name: 'refund', schema: refundSchema, execute: () => ({ output: 're_1' }) };
    const own = toAiSdkTools(
      source === 'list' ? [defineTool(fields)] : rig.gate.registerTool(fields),
    );
    await ask(agentOf({ model, tools: rigTools(rig, own) }), 'generate');
    expect(requests[2]?.toolResults).toEqual([
      '{"output":"re_1"}',
      expect.stringMatching(/already did this.*re_1/),
    ]);
  });

  test('a tool reads its call, and its input is parsed once', async () => {
    const call = { name: 'refund', id: 'call_7', arguments: { orderId: 'A1' } };
    const { rig, model, events } = setUp([{ toolCalls: [call] }, DONE]);
    const seen: unknown[] = [];
    const refund = createTool({
      id: 'refund',
      description: 'Refunds an order.',
      inputSchema: z.object({ orderId: z.string().transform((id) => `order-${id}`) }),
      async execute({ orderId }, context) {
        const { tenant, idempotencyKey } = rig.gate.invocationOf(context);
        seen.push(orderId, context.agent?.toolCallId, tenant, idempotencyKey);
      },
    });
    const agent = agentOf({ model, tools: rigTools(rig, rigTools(rig, { refund })) });
    await rig.run({ tenant: 'acme' }, () => ask(agent, 'stream'));
    expect(seen).toEqual(['order-A1', 'call_7', 'acme', 'order-A1']);
    expect(events).toContainEqual(
      expect.objectContaining({ type: 'gate.succeeded', callId: 'call_7' }),
    );
  });
});

describe.skipIf(!hasNode22)('validation', () => {
  test('an output that fails its schema is no success, and the tool does not run again', async () => {
    const { rig, model, requests, events } = setUp([REFUND, REFUND, DONE]);
    const { refund, paid } = refunding('secret', { outputSchema: z.object({ id: z.string() }) });
    await ask(agentOf({ model, tools: rigTools(rig, { refund }) }), 'generate');
    const [first, second] = requests[2]?.toolResults ?? [];
    expect(first).toMatch(/Outcome Unknown.*output validation failed/);
    expect(first).not.toContain('secret');
    expect(second).toMatch(/Outcome Unknown/);
    expect(paid).toEqual(['A1']);
    expect(events.map(({ type }) => type)).not.toContain('gate.succeeded');
  });

  test('a check that fails before the tool runs leaves its key free', async () => {
    const { rig, model, requests } = setUp(REFUND_THEN_ANSWER);
    const requestContextSchema = z.object({ user: z.string() });
    const { refund, paid } = refunding('Paid.', { requestContextSchema });
    const agent = agentOf({ model, tools: rigTools(rig, { refund }) });
    await ask(agent, 'generate');
    expect(requests[1]?.toolResults[0]).toMatch(/Request context validation failed/);
    await ask(agent, 'generate', { requestContext: new app.RequestContext([['user', 'ann']]) });
    expect(requests[3]?.toolResults).toEqual(['Paid.']);
    expect(paid).toEqual(['A1']);
  });

  test.each([
    ['wrong input', calling('refund', { orderId: 1 })],
    ['an unknown name', calling('reimburse', {})],
    ['broken JSON', { toolCalls: [{ name: 'refund', arguments: '{"orderId": ' }] }],
  ])('a model that repeats a call with %s is stopped', async (_, reply) => {
    const { rig, model, requests } = setUp(() => reply);
    const tools = rigTools(rig, { refund: refunding().refund });
    const agent = agentOf({ model: rigModel(rig, model), tools });
    await expect(ask(agent, 'generate', { maxSteps: 20 })).rejects.toBeInstanceOf(ToolLoopError);
    expect(requests).toHaveLength(6);
  });

  test('a call does not run if its stream fails before the end', async () => {
    const { rig, model } = setUp([{ ...REFUND, fault: 'end-early' }], {
      retry: { maxAttempts: 1 },
    });
    const { refund, paid } = refunding();
    const agent = agentOf({ model: rigModel(rig, model), tools: rigTools(rig, { refund }) });
    await expect(ask(agent, 'stream')).rejects.toBeInstanceOf(RetryExhaustedError);
    expect(paid).toEqual([]);
  });
});

describe.skipIf(!hasNode22).each(MODES)('failures in %s', (mode) => {
  test.each([
    ['a 500', { status: 500 }],
    ['a reset', { status: 502, body: { error: { message: 'read ECONNRESET' } } }],
  ])('after %s Mastra adds no attempts', async (_, reply) => {
    const { rig, model, requests } = setUp(() => reply);
    const agent = agentOf({ model: rigModel(rig, model), maxRetries: 2 });
    const error = await ask(agent, mode).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(RetryExhaustedError);
    expect(error).toMatchObject({ attempts: 3 });
    expect(requests).toHaveLength(3);
  });

  test('a spent budget is asked once', async () => {
    const { rig, model, events } = setUp([], { budgetUsd: 1e-9 });
    const agent = agentOf({ model: rigModel(rig, model), maxRetries: 2 });
    await expect(ask(agent, mode)).rejects.toBeInstanceOf(BudgetExceededError);
    expect(events.filter(({ type }) => type.startsWith('cost.'))).toHaveLength(1);
  });

  test('a budget that is spent inside a tool is no result', async () => {
    const { rig, model: bare, requests } = setUp(REFUND_THEN_ANSWER);
    const model = rigModel(rig, bare);
    const execute = () => rig.run({ budgetUsd: 1e-9 }, () => ask(agentOf({ model }), mode));
    const agent = agentOf({
      model,
      tools: rigTools(rig, { refund: refunding(0, { execute }).refund }),
    });
    await expect(ask(agent, mode)).rejects.toMatchObject({ code: 'AGENTRIG_BUDGET_EXCEEDED' });
    expect(requests).toHaveLength(1);
  });

  test.each(['agent-clerk', 'workflow-payout', 'checked', 'defined'])(
    'nor is one that is spent inside %s, live or replayed',
    async (name) => {
      const args = { prompt: 'Pay.', inputData: {} };
      const {
        rig,
        model: bare,
        openai,
        requests,
        twice,
      } = setUp([calling(name, args), DONE], {
        budgetUsd: 0.01,
      });
      const modelSettings = { maxOutputTokens: 10_000 };
      const dear = rigModel(rig, [{ model: openai.chat('gpt-4o'), modelSettings }]);
      const clerk = agentOf({ id: 'clerk', model: dear });
      const execute = async () => (await ask(clerk, mode)).text;
      const schemas = { inputSchema: z.looseObject({}), outputSchema: z.string() };
      const payout = app
        .createWorkflow({ id: 'payout', ...schemas })
        .then(app.createStep({ id: 'pay', ...schemas, execute }))
        .commit();
      const defined = rig.gate.registerTool({
        name: 'defined',
        schema: schemas.inputSchema,
        execute,
      });
      const agent = agentOf({
        model: rigModel(rig, bare),
        agents: rigTools(rig, { clerk }),
        workflows: rigTools(rig, { payout }),
        tools: {
          ...rigTools(rig, { checked: tool({ ...schemas, execute }) }),
          ...toAiSdkTools(defined),
        },
      });
      const codes = await twice(() =>
        ask(agent, mode, { modelSettings: { maxOutputTokens: 10 } }).catch(({ code }) => code),
      );
      expect(codes).toEqual(Array(2).fill('AGENTRIG_BUDGET_EXCEEDED'));
      expect(requests).toHaveLength(1);
    },
  );

  test("Mastra's own repair of a refused request still works", async () => {
    const message = 'This model does not support assistant message prefill.';
    const { rig, model, requests } = setUp([{ status: 400, body: { error: { message } } }, DONE]);
    expect((await ask(agentOf({ model: rigModel(rig, model) }), mode)).text).toBe(DONE);
    expect(JSON.stringify(requests[1]?.body)).toContain('continue');
  });

  test("Mastra's own list of rigged models gives each its attempts once", async () => {
    const script: Script = ({ body }) => (body.model === 'gpt-4o' ? DONE : { status: 500 });
    const { rig, model, openai, requests } = setUp(script);
    const list = [model, openai.chat('gpt-4o')].map((one) => ({ model: rigModel(rig, one) }));
    expect((await ask(agentOf({ model: list }), mode)).text).toBe(DONE);
    expect(requests).toHaveLength(4);
  });
});

describe.skipIf(!hasNode22)('ways to name a model', () => {
  test('the later models of a list are fallbacks, with their own settings', async () => {
    const script: Script = ({ body }) => (body.model === 'gpt-4o' ? DONE : { status: 500 });
    const { rig, model, openai, requests, events } = setUp(script);
    const list = rigModel(rig, [
      { model, maxRetries: 5 },
      { model: openai.chat('gpt-4.1'), enabled: false },
      { model: openai.chat('gpt-4o'), modelSettings: { temperature: 0.5 } },
    ]);
    expect((await ask(agentOf({ model: list }), 'generate')).text).toBe(DONE);
    const temperatures = requests.map(({ body }) => body.temperature);
    expect(temperatures).toEqual([undefined, undefined, undefined, 0.5]);
    expect(events.map(({ type }) => type)).toContain('retry.fallback');
  });

  test('a function chooses for each request', async () => {
    const { rig, openai, requests } = setUp([{ status: 503 }, DONE]);
    const model = rigModel(rig, ({ requestContext }) => openai.chat(`${requestContext.get('id')}`));
    const requestContext = new app.RequestContext([['id', 'gpt-4o']]);
    await ask(agentOf({ model }), 'generate', { requestContext });
    expect(requests.map(({ body }) => body.model)).toEqual(['gpt-4o', 'gpt-4o']);
  });

  test.each(MODES)("the router's model is retried, priced and replayed in %s", async (mode) => {
    const usage = { inputTokens: 10_000, outputTokens: 500 };
    const { rig, fetch, twice } = setUp([
      { status: 503 },
      { ...REFUND, usage },
      { text: DONE, usage },
    ]);
    const server = await serve(fetch);
    onTestFinished(server.close);
    const endpoint = { url: `${server.url}/v1`, apiKey: 'test', api: 'responses' } as const;
    const model = rigModel(rig, { id: 'openai/gpt-4o-mini', ...endpoint });
    const agent = agentOf({ model, tools: rigTools(rig, { refund: refunding().refund }) });
    expect(await twice(async () => (await ask(agent, mode)).text)).toEqual([DONE, DONE]);
    expect(fetch.requests).toHaveLength(3);
    expect(rig.cost.totalCostUsd).toBeCloseTo(0.0036, 9);
  });

  test('a string names a model of the router', () => {
    const model = rigModel(setUp([]).rig, 'anthropic/claude-haiku-4-5');
    expect(model).toMatchObject({ provider: 'anthropic', modelId: 'claude-haiku-4-5' });
  });

  test('what cannot work is refused at once', () => {
    const { rig, model } = setUp([]);
    expect(() => rigModel(rig, [{ model: () => model }])).toThrow(/returns the whole list/);
    expect(() => rigModel(rig, [])).toThrow(/none that is enabled/);
    expect(() => rigModel(rig, () => model, { retires: 1 } as object)).toThrow(/retires/);
    expect(() => rigTools(rig, { refund: null } as never)).toThrow(/tools\.refund must be/);
  });
});

describe.skipIf(!hasNode22).each(MODES)('waiting for a person in %s', (mode) => {
  function asking(paid: string[]) {
    return createTool({
      id: 'refund',
      description: 'Refunds an order, once that is confirmed.',
      inputSchema: refundSchema,
      // Without a schema, Mastra starts a tool before its stream has ended.
      async execute({ orderId }, { agent }) {
        if (!agent?.resumeData) return agent?.suspend({ confirm: orderId });
        paid.push(orderId);
        return { refundId: 're_1' };
      },
    });
  }

  test('a suspension is no result, live or replayed', async () => {
    const { rig, model, requests, twice } = setUp(REFUND_THEN_ANSWER);
    const paid: string[] = [];
    const tools = rigTools(rig, { refund: asking(paid) });
    const agent = agentOf({ model: rigModel(rig, model), tools });
    const outcomes = await twice(async () => {
      const { suspendPayload, runId } = await ask(agent, mode);
      const { text } = await agent.resumeGenerate({ confirmed: true }, { runId });
      return [suspendPayload.suspendPayload, text];
    });
    expect(outcomes).toEqual(Array(2).fill([{ confirm: 'A1' }, DONE]));
    expect(requests.map(({ toolResults }) => toolResults)).toEqual([[], ['{"refundId":"re_1"}']]);
    expect(paid).toEqual(['A1']);
  });

  test('a suspension is no result in a journal', async () => {
    const { rig, model, requests } = setUp(REFUND_THEN_ANSWER, { state: sqliteState(':memory:') });
    const paid: string[] = [];
    const tools = rigTools(rig, { refund: asking(paid) });
    const agent = agentOf({ model: rigModel(rig, model), tools });
    const attempt = (then: (text: string) => string) =>
      rig.run({ id: 'ticket', durable: true }, async () => {
        const { runId, finishReason } = await ask(agent, mode);
        expect(finishReason).toBe('suspended');
        return then((await agent.resumeGenerate({ confirmed: true }, { runId })).text);
      });
    await expect(attempt(() => expect.unreachable('Crashed.'))).rejects.toThrow('Crashed.');
    expect(await attempt((text) => text)).toBe(DONE);
    expect([requests.length, paid]).toEqual([2, ['A1']]);
  });

  test.each(['suspension', 'approval'])('one %s that is resumed twice pays once', async (kind) => {
    const { rig, model } = setUp(REFUND_THEN_ANSWER);
    const { refund, paid } = refunding('Paid.', { requireApproval: true });
    const tools = rigTools(rig, { refund: kind === 'approval' ? refund : asking(paid) });
    const agent = agentOf({ model: rigModel(rig, model), tools });
    const { runId, finishReason } = await ask(agent, mode);
    expect([finishReason, paid]).toEqual(['suspended', []]);
    const resume = () => agent.resumeGenerate({ approved: true }, { runId });
    const [first] = await Promise.allSettled([resume(), resume()]);
    expect(first).toMatchObject({ value: { text: DONE } });
    expect(paid).toEqual(['A1']);
  });
});

describe.skipIf(!hasNode22).each(MODES)('replay of %s', (mode) => {
  test('an agent with memory', async () => {
    const { rig, model, requests, twice } = setUp(REFUND_THEN_ANSWER);
    const tools = rigTools(rig, { refund: refunding().refund });
    const memory = new app.MockMemory();
    const agent = agentOf({ model: rigModel(rig, model), tools, memory });
    const answers = await twice(async () => {
      const options = { memory: { thread: crypto.randomUUID(), resource: 'ann' } };
      await ask(agent, mode, options);
      return (await ask(agent, mode, options)).text;
    });
    expect(answers).toEqual([DONE, DONE]);
    expect(JSON.stringify(requests.at(-1)?.body)).toContain('re_1');
  });

  test('an agent that updates its working memory', async () => {
    const { rig, model, twice } = setUp([calling('updateWorkingMemory', { memory: 'Ann' }), DONE]);
    const answers = await twice(async () => {
      const memory = new app.MockMemory({ enableWorkingMemory: true });
      const agent = agentOf({ model: rigModel(rig, model), memory });
      return (await ask(agent, mode, { memory: { thread: 'ticket', resource: 'ann' } })).text;
    });
    expect(answers).toEqual([DONE, DONE]);
  });

  const delegating: Script = (request) => {
    if (request.toolResults.length > 0) return DONE;
    const isLead = JSON.stringify(request.body.tools).includes('agent-clerk');
    return isLead ? calling('agent-clerk', { prompt: 'Refund it.' }) : REFUND;
  };

  test('a sub-agent', async () => {
    const { rig, model: bare, requests, twice } = setUp(delegating, { strict: true });
    const model = rigModel(rig, bare);
    const { refund, paid } = refunding();
    const clerk = agentOf({
      id: 'clerk',
      description: 'Pays.',
      model,
      tools: rigTools(rig, { refund }),
    });
    const agent = agentOf({ model, agents: rigTools(rig, { clerk }) });
    const delegation = { includeSubAgentToolResultsInModelContext: true };
    const answers = await twice(async () => (await ask(agent, mode, { delegation })).text);
    expect(answers).toEqual([DONE, DONE]);
    expect(requests[0]?.body.tools).toMatchObject([{ function: { description: 'Pays.' } }]);
    expect([requests.length, paid]).toEqual([4, ['A1']]);
  });

  test('a sub-agent that the rig knows nothing of is refused', async () => {
    const { rig, model, requests, twice } = setUp(delegating);
    const clerk = agentOf({ id: 'clerk', model, tools: { refund: refunding().refund } });
    expect(() => rigTools(rig, { clerk })).toThrow(/not behind this rig/);
    const agent = agentOf({ model: rigModel(rig, model), agents: { clerk } });
    await expect(twice(() => ask(agent, mode))).rejects.toBeInstanceOf(UnguardedToolError);
    expect(requests).toHaveLength(4);
  });

  function payout(paid: string[], fields: object = {}) {
    const schemas = { inputSchema: refundSchema, outputSchema: z.object({ id: z.string() }) };
    const pay = app.createStep({
      id: 'pay',
      ...schemas,
      ...fields,
      async execute({ inputData: { orderId } }) {
        if (orderId !== 'A1') throw new Error('No such order.');
        return { id: `re_${paid.push(orderId)}` };
      },
    });
    return app
      .createWorkflow({ id: 'payout', ...schemas })
      .then(pay)
      .commit();
  }

  test('a workflow, which runs once for its key', async () => {
    const start = (orderId: string) => calling('workflow-payout', { inputData: { orderId } });
    const once = ({ inputData }: { inputData: { orderId: string } }) => inputData.orderId;
    const { rig, model, requests, twice } = setUp([start('A1'), start('A1'), start('B2'), DONE], {
      gate: { tools: { 'workflow-payout': { once } } },
    });
    const paid: string[] = [];
    const workflows = rigTools(rig, { payout: payout(paid) });
    const agent = agentOf({ model: rigModel(rig, model), workflows });
    expect(await twice(async () => (await ask(agent, mode)).text)).toEqual([DONE, DONE]);
    expect(requests[3]?.toolResults).toEqual([
      expect.stringContaining('{"result":{"id":"re_1"}'),
      expect.stringMatching(/already did this.*re_1/),
      expect.stringContaining('No such order.'),
    ]);
    expect(paid).toEqual(['A1']);
    const waiting = payout(paid, { resumeSchema: z.object({}) });
    expect(() => rigTools(rig, { waiting })).toThrow(/can suspend/);
  });
});

describe.skipIf(!hasNode22).each(MODES)('a durable run with memory, in %s', (mode) => {
  function remembering(script: Script, needsApproval: boolean) {
    const { rig, model, requests } = setUp(script, {
      state: sqliteState(':memory:'),
      gate: { tools: { refund: { needsApproval } } },
    });
    const { refund, paid } = refunding();
    const memory = new app.MockMemory();
    const tools = rigTools(rig, { refund });
    const agent = agentOf({ model: rigModel(rig, model), tools, memory });
    const attempt = (onChange?: 'continue') =>
      rig.run({ id: 'ticket', durable: true, onChange }, async () => {
        return (await ask(agent, mode, { memory: { thread: 'ticket', resource: 'ann' } })).text;
      });
    return { rig, requests, paid, memory, attempt };
  }

  test("a pause is not kept as the tool's result", async () => {
    const { rig, requests, paid, memory, attempt } = remembering(REFUND_THEN_ANSWER, true);
    await expect(attempt()).rejects.toBeInstanceOf(RunPausedError);
    expect((await memory.recall({ threadId: 'ticket' })).messages).toEqual([]);
    const [wait] = (await rig.runs.get('ticket'))?.waitingFor ?? [];
    await rig.runs.decide('ticket', `${wait?.id}`, { approved: true });
    expect(await attempt()).toBe(DONE);
    expect([requests.length, paid]).toEqual([2, ['A1']]);
  });

  test('a turn that failed or ended is not recalled by the attempt that takes it again', async () => {
    const script = [REFUND, { status: 401 }, { status: 401 }, DONE];
    const { requests, paid, attempt } = remembering(script, false);
    await expect(attempt()).rejects.toMatchObject({ statusCode: 401 });
    await expect(attempt()).rejects.toMatchObject({ statusCode: 401 });
    expect([await attempt(), await attempt()]).toEqual([DONE, DONE]);
    expect([requests.length, paid]).toEqual([4, ['A1']]);
    expect(requests[3]?.body).toEqual(requests[1]?.body);
  });

  test('the turns before the run, and those that it does not take again, are recalled', async () => {
    const script = ['Before.', 'In a step.', { status: 401 }, DONE];
    const { rig, model, requests } = setUp(script, { state: sqliteState(':memory:') });
    const agent = agentOf({ model: rigModel(rig, model), memory: new app.MockMemory() });
    const options = { memory: { thread: 'ticket', resource: 'ann' } };
    const attempt = () =>
      rig.run({ id: 'ticket', durable: true }, async (run) => {
        await run.step('greet', async () => (await agent.generate('Hello.', options)).text);
        return (await ask(agent, mode, options)).text;
      });
    await ask(agent, mode, options);
    await expect(attempt()).rejects.toMatchObject({ statusCode: 401 });
    expect(await attempt()).toBe(DONE);
    expect(JSON.stringify(requests[3]?.body)).toMatch(/Before\..*In a step\./);
    expect(requests[3]?.body).toEqual(requests[2]?.body);
  });

  test('a pause inside a sub-agent is resumed', async () => {
    const script = [calling('agent-clerk', { prompt: 'Pay.' }), REFUND, 'Paid.', DONE];
    const {
      rig,
      model: bare,
      requests,
    } = setUp(script, {
      state: sqliteState(':memory:'),
      gate: { tools: { refund: { needsApproval: true } } },
    });
    const model = rigModel(rig, bare);
    const { refund, paid } = refunding();
    const clerk = agentOf({ id: 'clerk', model, tools: rigTools(rig, { refund }) });
    const memory = new app.MockMemory();
    const agent = agentOf({ model, agents: rigTools(rig, { clerk }), memory });
    const attempt = () =>
      rig.run({ id: 'ticket', durable: true }, async () => {
        return (await ask(agent, mode, { memory: { thread: 'ticket', resource: 'ann' } })).text;
      });
    await expect(attempt()).rejects.toBeInstanceOf(RunPausedError);
    const [wait] = (await rig.runs.get('ticket'))?.waitingFor ?? [];
    await rig.runs.decide('ticket', `${wait?.id}`, { approved: true });
    expect(await attempt()).toBe(DONE);
    expect([requests.length, paid]).toEqual([4, ['A1']]);
  });
});
