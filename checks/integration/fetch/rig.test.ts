import {
  BudgetExceededError,
  collectStream,
  createRig,
  handleResponse,
  memorySink,
  priceUsage,
  type Rig,
  type RigOptions,
  ToolLoopError,
  UnguardedToolError,
  withFallback,
} from '@agentrig/all';
import { type Script, type ScriptedReply, scriptedModel } from '@agentrig/providers/testing';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  anthropic,
  failureOf,
  openai,
  readAll,
  responses,
  stainless,
} from './clients.test-support.js';
import { STALL_MS, skippingStalls } from './stalls.test-support.js';

const text = 'The refund is on its way to you.';
const usage = { inputTokens: 1200, outputTokens: 300 };
const CALL_REFUND: ScriptedReply = {
  toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }],
  usage,
};

function rigged(script: Script, options: RigOptions = {}) {
  const model = scriptedModel(script);
  const sink = memorySink();
  const retry = { baseDelayMs: 0, ...options.retry };
  const rig = createRig({ fetch: model, trace: sink, record: true, ...options, retry });
  const refund = vi.fn(() => ({ refunded: true }));
  const schema = z.object({ orderId: z.string() });
  rig.gate.registerTool({ name: 'refund', description: 'Refunds.', schema, execute: refund });
  return { rig, refund, sink, requests: model.requests };
}

async function anthropicAgent(rig: Rig, stream: boolean): Promise<string> {
  const client = new Anthropic(stainless(rig));
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: 'Refund A1.' }];
  for (;;) {
    const body = {
      model: anthropic.model,
      max_tokens: 500,
      messages,
      tools: rig.gate.specs('anthropic'),
    };
    const response = await (stream
      ? client.messages.stream(body).finalMessage()
      : client.messages.create(body));
    const turn = await handleResponse(rig.gate, response);
    if (turn.done) return turn.text;
    messages.push(...turn.messages);
  }
}

async function responsesAgent(rig: Rig, stream: boolean): Promise<string> {
  const client = new OpenAI(stainless(rig));
  const input: OpenAI.Responses.ResponseInput = [{ role: 'user', content: 'Refund A1.' }];
  for (;;) {
    const body = { model: openai.model, input, tools: rig.gate.specs('openai-responses') };
    const response = stream
      ? await collectStream<OpenAI.Responses.Response>(
          'openai-responses',
          await client.responses.create({ ...body, stream }),
        )
      : await client.responses.create(body);
    const turn = await handleResponse(rig.gate, response);
    if (turn.done) return turn.text;
    input.push(...turn.messages);
  }
}

describe.each([
  { ...anthropic, agent: anthropicAgent, backup: responsesAgent, backupModel: openai.model },
  { ...responses, agent: responsesAgent, backup: anthropicAgent, backupModel: anthropic.model },
])('$name', ({ agent, model, backup, backupModel, isOwnError }) => {
  it.each([false, true])('runs a tool loop (stream: %s)', async (stream) => {
    const { rig, refund, requests } = rigged([CALL_REFUND, { text, usage }]);

    expect(await rig.run(() => agent(rig, stream))).toBe(text);
    expect(refund).toHaveBeenCalledOnce();
    expect(requests[1]?.toolResults).toEqual(['{"refunded":true}']);
    expect(rig.cost.totalCostUsd).toBeCloseTo(2 * priceUsage(model, usage), 12);
  });

  it('runs no tool from a stream that is overloaded halfway', async () => {
    const { rig, refund, requests } = rigged([
      { ...CALL_REFUND, fault: 'error-event', afterChunks: 2 },
    ]);

    expect(isOwnError(await failureOf(rig.run(() => agent(rig, true))))).toBe(true);
    expect(refund).not.toHaveBeenCalled();
    expect(requests).toHaveLength(1);
    expect(rig.cost.totalCostUsd).toBeGreaterThan(0);
  });

  it.each([
    [{ status: 529 }, 4],
    [{ status: 429, code: 'insufficient_quota' }, 2],
    [{ text, fault: 'error-event' as const }, 4],
  ])('falls back to another provider on %j', async (failure, count) => {
    const { rig, requests } = rigged((request) =>
      request.model === model ? failure : { text, usage },
    );
    const answer = await rig.run(() =>
      withFallback([() => agent(rig, true), () => backup(rig, true)]),
    );

    expect(answer).toBe(text);
    expect(requests).toHaveLength(count);
    expect(rig.cost.byModel()[backupModel]?.costUsd).toBe(priceUsage(backupModel, usage));
  });

  it('does not fall back from a spent budget', async () => {
    const { rig } = rigged([]);
    const second = vi.fn();
    const error = await failureOf(
      rig.run({ budgetUsd: 0 }, () => withFallback([() => agent(rig, true), second])),
    );

    expect(BudgetExceededError.find(error)).toBeDefined();
    expect(second).not.toHaveBeenCalled();
  });

  it('replays a streamed run through its stall, overload and rate limit', async () => {
    const retry = { stallMs: STALL_MS };
    const live = rigged(
      [{ fault: 'stall' }, { fault: 'error-event' }, CALL_REFUND, { status: 429 }, text],
      { retry },
    );
    await skippingStalls(() => live.rig.run(() => agent(live.rig, true)));
    const { rig, refund, requests } = rigged([], { retry });

    expect(await rig.replay(live.sink.lines, () => agent(rig, true))).toBe(text);
    expect(refund).not.toHaveBeenCalled();
    expect(requests).toEqual([]);
  });

  it('ends a run that loops', async () => {
    const { rig, requests } = rigged(() => CALL_REFUND);
    expect(ToolLoopError.find(await failureOf(rig.run(() => agent(rig, false))))).toBeDefined();
    expect(requests).toHaveLength(6);
    expect(requests[4]?.toolResults[3]).toContain('Loop Detected');
  });
});

it('keeps concurrent runs on one client apart', async () => {
  const { rig, sink } = rigged(() => ({ text, usage, delayMs: 5 }));
  const runs = [1, 0, 1].map((budgetUsd, index) =>
    rig.run({ id: `run-${index}`, budgetUsd }, () => readAll(anthropic.stream(rig))),
  );
  const [first, second, third] = await Promise.all(runs);

  expect([first, third]).toEqual([{ text }, { text }]);
  expect(BudgetExceededError.find(second?.error)).toBeDefined();
  const calls = sink.records.filter(({ name }) => name === 'llm_call');
  expect(calls.map(({ run_id }) => run_id).sort()).toEqual(['run-0', 'run-2']);
});

it('meters and traces a stream that is read after its run returned', async () => {
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const model = scriptedModel([{ text, usage }]);
  const { rig, sink } = rigged([], {
    async fetch(...request) {
      const slow = new TransformStream({ flush: () => finished });
      return new Response((await model(...request)).body?.pipeThrough(slow));
    },
  });
  const client = new OpenAI(stainless(rig));
  const stream = await rig.run({ id: 'late' }, () =>
    client.responses.create({ model: openai.model, input: 'Hi', stream: true }),
  );
  finish();
  await collectStream('openai-responses', stream);

  const costUsd = priceUsage(openai.model, usage);
  expect(rig.cost.totalCostUsd).toBe(costUsd);
  expect(sink.records).toContainEqual(
    expect.objectContaining({ name: 'llm_call', run_id: 'late', status: 'ok', cost_usd: costUsd }),
  );
});

it("refuses to replay a run whose tool the client's own runner ran", async () => {
  const { rig, sink } = rigged([{ toolCalls: [{ name: 'email' }] }, text]);
  const email = vi.fn();
  const agent = () =>
    new OpenAI(stainless(rig)).chat.completions
      .runTools({
        model: openai.model,
        messages: [{ role: 'user', content: 'Write to them.' }],
        tools: [
          {
            type: 'function',
            function: { name: 'email', description: '', parameters: {}, function: email },
          },
        ],
      })
      .finalContent();
  await rig.run(agent);

  expect(
    UnguardedToolError.find(await failureOf(rig.replay([...sink.lines], agent))),
  ).toBeDefined();
  expect(email).toHaveBeenCalledOnce();
});

it("gives one client settings of its own, and still sends with the rig's fetch", async () => {
  const rig = createRig({ fetch: scriptedModel([{ text, usage }]) });
  const fetch = rig.fetchWith({ label: 'triage' });
  expect(await openai.ask({ fetch })).toBe(text);
  expect(rig.cost.byLabel().triage?.costUsd).toBeCloseTo(priceUsage(openai.model, usage), 10);
});
