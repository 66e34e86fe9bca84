import {
  BudgetExceededError,
  createRig,
  memorySink,
  priceUsage,
  type Rig,
  type RigOptions,
  Throttle,
  ToolLoopError,
  UnguardedToolError,
} from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import type { Script } from '@agentrig/providers/testing';
import { generateText, Output, streamText, ToolLoopAgent, tool } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { describe, expect, it, vi } from 'vitest';
import {
  AGENT,
  ANSWER,
  ask,
  CALL_REFUND,
  EVERY_WAY,
  MODES,
  NO_WAIT,
  REFUND,
  readText,
  refundSchema,
  refundTool,
  scripted,
} from './app.test-support.js';

const usage = { inputTokens: 100, outputTokens: 10 };
const LOOP: Script = ({ toolResults }) => ({
  ...(toolResults.length ? { text: ANSWER } : CALL_REFUND),
  usage,
});

function recordingRig(options: RigOptions = {}) {
  const sink = memorySink();
  const gate = { tools: { refund: { once: (args: typeof REFUND) => args.orderId } } };
  return {
    rig: createRig({ retry: NO_WAIT, trace: sink, record: true, gate, onEvent() {}, ...options }),
    lines: sink.lines,
  };
}

describe.each(EVERY_WAY)('$mode through $format', ({ mode, format }) => {
  it('runs a tool loop through an overload, and replays it in a new rig', async () => {
    const { tools, execute } = refundTool();
    const agent = (rig: Rig, script: Script) => () =>
      ask(mode, {
        model: rigModel(rig, scripted(script, [], format).model),
        tools: rigTools(rig, tools),
      });
    const { rig, lines } = recordingRig();
    const script: Script = [
      { ...CALL_REFUND, reasoning: 'It is owed.' },
      { fault: 'error-event' },
      CALL_REFUND,
      ANSWER,
    ];
    const live = await rig.run(agent(rig, script));
    const fresh = createRig({ retry: NO_WAIT });
    const replayed = await fresh.replay(lines, agent(fresh, []));
    expect(live.text).toBe(ANSWER);
    expect(replayed.steps.map(({ content }) => content)).toEqual(
      live.steps.map(({ content }) => content),
    );
    expect(execute).toHaveBeenCalledOnce();
    expect(fresh.cost.totalCostUsd).toBe(0);
  });

  it('falls back to another provider, repairs its answer, pays its price and replays all that', async () => {
    const onEvent = vi.fn();
    const { rig, lines } = recordingRig({ onEvent });
    const primary = scripted(() => ({ status: 529 }), [], format);
    const backup = scripted(
      [
        { text: '{}', usage },
        { text: JSON.stringify(REFUND), usage },
      ],
      [],
      format === 'anthropic' ? 'responses' : 'anthropic',
    );
    const model = rigModel(rig, primary.model, { fallbacks: [backup.model], label: 'support' });
    const work = async () =>
      (await ask(mode, { model, output: Output.object({ schema: refundSchema }) })).output;
    expect(await rig.run(work)).toEqual(REFUND);
    expect(await rig.replay(lines, work)).toEqual(REFUND);
    expect([primary.requests.length, backup.requests.length]).toEqual([6, 2]);
    expect(rig.cost.byLabel().support?.costUsd).toBeCloseTo(
      2 * priceUsage(backup.model.modelId, usage),
      10,
    );
    expect(onEvent.mock.calls.map(([{ type }]) => type)).toEqual(
      expect.arrayContaining(['retry.fallback', 'schema.rejected']),
    );
  });
});

describe.each(MODES)('%s', (mode) => {
  it('ends a run that repeats a call for ever', async () => {
    const { rig } = recordingRig();
    const { model, requests } = scripted(() => CALL_REFUND);
    const { tools, execute } = refundTool();
    const running = rig.run(() =>
      ask(mode, { model: rigModel(rig, model), tools: rigTools(rig, tools) }),
    );
    await expect(running).rejects.toBeInstanceOf(ToolLoopError);
    expect(requests).toHaveLength(6);
    expect(requests[4]?.toolResults[3]).toMatch(/Loop Detected.*same arguments/);
    expect(execute).toHaveBeenCalledOnce();
  });

  it.each([
    ['an unknown tool', { name: 'refnud', arguments: REFUND }],
    ['a wrong argument', { name: 'refund', arguments: { ...REFUND, amount: 'lots' } }],
  ])('ends a run that repeats a call which the SDK rejects: %s', async (_name, call) => {
    const rig = createRig();
    const { model, requests } = scripted(() => ({ toolCalls: [call, call] }));
    const running = ask(mode, {
      model: rigModel(rig, model),
      tools: rigTools(rig, refundTool().tools),
    });
    await expect(running).rejects.toMatchObject({ name: 'ToolLoopError', toolName: call.name });
    expect(requests.map(({ toolResults }) => toolResults.join().includes('Loop Detected'))).toEqual(
      [false, false, false, false, true, true],
    );
  });

  it('takes rejected calls for no loop while another call works', async () => {
    const rig = createRig();
    const turns = Array.from({ length: 7 }, (_, amount) => ({
      toolCalls: [
        { name: 'refnud', arguments: {} },
        { name: 'refund', arguments: { ...REFUND, amount } },
      ],
    }));
    const model = rigModel(rig, scripted([...turns, ANSWER]).model);
    expect((await ask(mode, { model, tools: rigTools(rig, refundTool().tools) })).text).toBe(
      ANSWER,
    );
  });

  it('refuses to replay a run whose tools went around the rig', async () => {
    const { rig, lines } = recordingRig({ gate: {} });
    const { tools, execute } = refundTool();
    const work = () => ask(mode, { model: rigModel(rig, scripted(LOOP).model), tools });
    await rig.run(work);
    await expect(rig.replay(lines, work)).rejects.toBeInstanceOf(UnguardedToolError);
    expect(execute).toHaveBeenCalledOnce();
  });

  it('works with no options and no run', async () => {
    const rig = createRig();
    const model = rigModel(rig, scripted(LOOP).model);
    expect((await ask(mode, { model, tools: rigTools(rig, refundTool().tools) })).text).toBe(
      ANSWER,
    );
    expect(rig.cost.totalCostUsd).toBeCloseTo(2 * priceUsage('gpt-4o-mini', usage), 10);
  });
});

it('keeps concurrent runs on one agent apart, when their streams are read later and elsewhere', async () => {
  const tenants: unknown[] = [];
  const refund = {
    once: () => 'A1',
    validate: (_args: unknown, { tenant }: { tenant?: string }) => void tenants.push(tenant),
  };
  const { rig, lines } = recordingRig({ gate: { tools: { refund } } });
  const agent = new ToolLoopAgent({
    model: rigModel(rig, scripted(LOOP).model),
    tools: rigTools(rig, refundTool().tools),
  });
  const ids = ['a', 'b', 'c'];
  const started = await Promise.all(
    ids.map((id) =>
      rig.run({ id, tenant: id }, async ({ cost }) => ({
        cost,
        result: await agent.stream({ prompt: id }),
      })),
    ),
  );
  const texts = await rig.run({ id: 'reader', tenant: 'reader' }, () =>
    Promise.all(started.map(({ result }) => readText(result))),
  );

  expect(texts).toEqual([ANSWER, ANSWER, ANSWER]);
  expect(tenants.toSorted()).toEqual(ids);
  for (const { cost } of started)
    expect(cost.totalCostUsd).toBeCloseTo(2 * priceUsage('gpt-4o-mini', usage), 10);
  const calls = lines.filter(({ type, name }) => type === 'span' && name.endsWith('_call'));
  expect(
    calls
      .map(({ run_id }) => run_id)
      .toSorted()
      .join(''),
  ).toBe('aaabbbccc');
  const replayed = await rig.replay(lines, () => agent.stream({ prompt: 'b' }), { runId: 'b' });
  expect(await readText(replayed)).toBe(ANSWER);
});

it("holds a stream that outlives its callback to the run's budget", async () => {
  const { rig } = recordingRig();
  const { model, requests } = scripted([
    { ...CALL_REFUND, usage: { inputTokens: 100, outputTokens: 1000 } },
    ANSWER,
  ]);
  const settings = {
    ...AGENT,
    model: rigModel(rig, model),
    tools: rigTools(rig, refundTool().tools),
  };
  const result = await rig.run({ budgetUsd: 0.001 }, () => streamText(settings));
  await expect(result.text).rejects.toBeInstanceOf(BudgetExceededError);
  expect(requests).toHaveLength(1);
});

it('replays a tool that failed and one that streamed, and a prompt with a file', async () => {
  const { rig, lines } = recordingRig({ gate: {} });
  let runs = 0;
  const refund = tool({
    inputSchema: refundSchema,
    async *execute() {
      if (++runs === 1) throw new Error('The bank is closed.');
      yield* [{ at: undefined }, { at: new Date(0) }];
    },
  });
  const model = rigModel(rig, scripted([CALL_REFUND, CALL_REFUND, ANSWER]).model);
  const file = { type: 'file', mediaType: 'image/png', data: new Uint8Array([1, 2, 3]) } as const;
  const work = () =>
    generateText({
      ...AGENT,
      prompt: [{ role: 'user', content: [file] }],
      model,
      tools: rigTools(rig, { refund }),
    });
  await rig.run(work);
  expect((await rig.replay(lines, work)).toolResults).toMatchObject([
    { output: { at: new Date(0) } },
  ]);
  expect(runs).toBe(2);
});

it('says where a replay differs', async () => {
  const { rig, lines } = recordingRig();
  const model = rigModel(rig, scripted([ANSWER]).model);
  await rig.run(() => generateText({ model, prompt: 'One', headers: { 'x-request-id': '1' } }));
  await rig.replay(lines, () =>
    generateText({ model, prompt: 'One', headers: { 'x-request-id': '2' } }),
  );
  await expect(rig.replay(lines, () => generateText({ model, prompt: 'Two' }))).rejects.toThrow(
    'prompt[0].content[0].text',
  );
});

it('reports a policy for a misspelt tool, or for one that the rig cannot run', async () => {
  const onEvent = vi.fn();
  const rig = createRig({ onEvent, gate: { tools: { refund: {}, refnud: {}, confirm: {} } } });
  rigTools(rig, { ...refundTool().tools, confirm: tool({ inputSchema: refundSchema }) });
  await rig.run(() => {});
  const heard = onEvent.mock.calls.map(([{ type, toolName = type }]) => toolName);
  expect(heard).toEqual(['run.started', 'refnud', 'confirm', 'run.finished']);
});

it("keeps a backup clear of the first model's throttle, and lets it have options of its own", async () => {
  const throttle = new Throttle();
  const acquire = vi.spyOn(throttle, 'acquire');
  const rig = createRig({ retry: { maxAttempts: 1, throttle } });
  const second = scripted([{ status: 503 }]);
  const third = rigModel(rig, scripted([ANSWER]).model, {
    label: 'last resort',
    retry: { throttle: undefined },
  });
  const model = rigModel(rig, scripted([{ status: 503 }]).model, {
    fallbacks: [second.model, third],
  });
  expect((await ask('generateText', { model })).text).toBe(ANSWER);
  expect(acquire).toHaveBeenCalledOnce();
  expect(rig.cost.byLabel()).toEqual({ 'last resort': expect.objectContaining({ calls: 1 }) });
});

it('refuses bad arguments where they are given', () => {
  const rig = createRig();
  const { model } = scripted([]);
  expect(() => rigModel(model as never, model)).toThrow(/rig must be/);
  expect(() => rigModel(rig, undefined as never)).toThrow(/model must be an AI SDK language model/);
  expect(() => rigModel(rig, model, { fallback: [model] } as never)).toThrow(
    /no option "fallback"/,
  );
  expect(() => rigModel(rig, rigModel(rig, model), { label: 'a' })).toThrow(
    /already behind this rig/,
  );
  expect(() => rigTools({} as never, {})).toThrow(/rig must be/);
});

it('aborts the request and settles when a stream is cancelled through every layer', async () => {
  const rig = createRig({ budgetUsd: 1 });
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue({ type: 'text-delta', id: '0', delta: 'Refund' }),
  });
  const mock = new MockLanguageModelV4({ modelId: 'gpt-4o-mini', doStream: { stream } });
  const model = rigModel(rig, mock, { fallbacks: [mock] });
  const reader = (await model.doStream({ prompt: [] })).stream.getReader();
  await reader.read();
  await reader.cancel();
  expect(mock.doStreamCalls.map(({ abortSignal }) => abortSignal?.aborted)).toEqual([true]);
  expect(rig.cost.byModel()['gpt-4o-mini']?.calls).toBe(1);
});
