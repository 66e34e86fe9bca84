import { readFileSync } from 'node:fs';
import { BudgetExceededError, createRig, priceUsage, StructuredOutputError } from '@agentrig/all';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { scriptedModel } from '@agentrig/providers/testing';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { calling, EACH_WAY, finish, modelOn, sdk, setUp } from './agents.test-support.js';

const usage = { inputTokens: 1000, outputTokens: 100 };
const REPLY_USD = priceUsage('gpt-4o-mini', usage);
const outputType = z.object({ cents: z.number() });

function lookup() {
  const parameters = z.object({ id: z.string() });
  return sdk.tool({
    name: 'lookup',
    description: '',
    parameters,
    execute: ({ id }) => `${id} late`,
  });
}

describe.skipIf(!hasNode22).each(EACH_WAY)('on $api, streamed: $stream', ({ api, stream }) => {
  test("neither the client's retries nor the runner's multiply the rig's", async () => {
    const { model, fetch } = setUp(() => ({ status: 503 }), {}, api);
    const retry = { maxRetries: 2, policy: () => ({ retry: true, approveUnsafeReplay: true }) };
    const agent = new sdk.Agent({ name: 'a', model, modelSettings: { retry } });
    await expect(finish(agent, 'Hi', { stream })).rejects.toThrow(/3 attempts/);
    expect(fetch.requests).toHaveLength(3);
  });

  test('an answer that was cut off is billed exactly, and is no result', async () => {
    const { rig, model, fetch } = setUp(
      [{ text: 'We owe 1', finishReason: 'length', usage }],
      {},
      api,
    );
    const agent = new sdk.Agent({ name: 'a', model });
    await expect(finish(agent, 'Hi', { stream })).rejects.toThrow(/cut off/);
    expect([fetch.requests.length, rig.cost.totalCostUsd]).toEqual([1, REPLY_USD]);
  });

  test('a limit that leaves no answer is billed exactly, and is not tried again', async () => {
    const { rig, model, fetch } = setUp([{ finishReason: 'length', usage }], {}, api);
    const agent = new sdk.Agent({ name: 'a', model });
    await expect(finish(agent, 'Hi', { stream })).rejects.toThrow(sdk.ModelBehaviorError);
    expect([fetch.requests.length, rig.cost.totalCostUsd]).toEqual([1, REPLY_USD]);
  });

  test('a cut-off call and a wrong answer are asked for again, also in a replay', async () => {
    const call = calling('lookup', { id: 'A1' });
    const steps = [
      { ...call, fault: 'cut-arguments' as const },
      call,
      { text: '{"cents": 25', finishReason: 'length' as const },
      { text: '{"cents": "all"}' },
      { text: 'Here: {"cents": 2500}' },
    ];
    const script = steps.map((step) => ({ ...step, usage }));
    const { rig, model, fetch, recording } = setUp(script, {}, api);
    const tools = sdk.rigTools(rig, [lookup()]);
    const agent = new sdk.Agent({ name: 'a', model, tools, outputType });
    const work = () => finish(agent, 'Hi', { stream });

    const live = await rig.run({ id: 'r' }, work);
    const replayed = await rig.replay(recording('r'), work);
    for (const { finalOutput, state } of [live, replayed]) {
      expect(finalOutput).toEqual({ cents: 2500 });
      expect([state.usage.requests, state.usage.inputTokens]).toEqual([5, 5000]);
    }
    expect(fetch.requests).toHaveLength(5);
    expect(fetch.requests[1]?.toolResults).toEqual([expect.stringMatching(/cut off/)]);
    expect(JSON.stringify(fetch.requests[1]?.body)).toContain('INVALID_JSON');
    expect(fetch.requests[3]?.body.tool_choice).toBe('none');
    expect(rig.cost.totalCostUsd).toBeCloseTo(5 * REPLY_USD, 10);
  });

  test('a refusal stays the refusal of the SDK', async () => {
    const { model, fetch } = setUp([{ text: 'No.', finishReason: 'refusal' }], {}, api);
    const agent = new sdk.Agent({ name: 'a', model, outputType });
    await expect(finish(agent, 'Hi', { stream })).rejects.toThrow(sdk.ModelRefusalError);
    expect(fetch.requests).toHaveLength(1);
  });

  test('the budget knows the model before the call', async () => {
    const { model, fetch } = setUp(['Hi'], { budgetUsd: 0.001 }, api);
    const agent = new sdk.Agent({ name: 'a', model, modelSettings: { maxTokens: 10_000 } });
    const error = await finish(agent, 'Hi', { stream }).catch((thrown) => thrown);
    expect(BudgetExceededError.find(error)).toBeDefined();
    expect(fetch.requests).toHaveLength(0);
  });

  test('a turn of a backup in the other format is one that the first model takes back', async () => {
    const { rig, fetch } = setUp([{ status: 503 }, calling('lookup', { id: 'A1' }), 'Late.']);
    const fallbacks = [modelOn(api === 'chat' ? 'responses' : 'chat', fetch)];
    const model = sdk.rigModel(rig, modelOn(api, fetch), { fallbacks, retry: { maxAttempts: 1 } });
    const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [lookup()]) });
    expect((await finish(agent, 'Hi', { stream })).finalOutput).toBe('Late.');
    expect(fetch.requests[2]?.toolResults).toEqual(['A1 late']);
    expect(JSON.stringify(fetch.requests[2]?.body.input ?? [])).not.toMatch(/chatcmpl|"function":/);
  });
});

describe.skipIf(!hasNode22)('rigModel', () => {
  test('the text of a repaired stream reads as its final output', async () => {
    const { model } = setUp(['{"cents": "all of it"}', '{"cents": 2500}']);
    const agent = new sdk.Agent({ name: 'a', model, outputType });
    const result = await sdk.run(agent, 'Hi', { stream: true });
    let text = '';
    for await (const delta of result.toTextStream()) text += delta;
    expect([JSON.parse(text), result.finalOutput]).toEqual([{ cents: 2500 }, { cents: 2500 }]);
  });

  test('an answer that stays wrong fails after the allowed attempts', async () => {
    const { rig, fetch } = setUp(() => '{"cents": "all"}');
    const model = sdk.rigModel(rig, modelOn('chat', fetch), { output: { maxAttempts: 2 } });
    const failing = finish(new sdk.Agent({ name: 'a', model, outputType }));
    await expect(failing).rejects.toThrow(StructuredOutputError);
    expect(fetch.requests).toHaveLength(2);
  });

  test('a request that the SDK cannot send is not tried again', async () => {
    const { model, events } = setUp([], {}, 'chat');
    const agent = new sdk.Agent({ name: 'a', model, tools: [{ ...lookup(), deferLoading: true }] });
    await expect(finish(agent)).rejects.toMatchObject({ cause: expect.any(sdk.UserError) });
    expect(events.map(({ type }) => type)).not.toContain('retry.scheduled');
  });

  test('a stored conversation is sent only the feedback', async () => {
    const { model, fetch } = setUp(['{"cents": "all"}', '{"cents": 2500}']);
    await finish(new sdk.Agent({ name: 'a', model, outputType }), 'Hi', { conversationId: 'c_1' });
    expect(fetch.requests[1]?.body).toMatchObject({
      conversation: 'c_1',
      input: [{ role: 'user' }],
    });
  });

  test('a result whose call is stored is sent as it is', async () => {
    const { rig, model, fetch, events } = setUp([calling('lookup', { id: 'A1' }), 'Late.']);
    const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [lookup()]) });
    await finish(agent, 'Hi', { previousResponseId: 'resp_0' });
    expect(fetch.requests[1]?.body.input).toMatchObject([{ type: 'function_call_output' }]);
    expect(events.map(({ type }) => type)).not.toContain('retry.history_repaired');
  });

  test('a backup that cannot see a stored conversation is passed over', async () => {
    const { rig, fetch } = setUp([{ status: 503 }, 'Hello.']);
    const fallbacks = [modelOn('chat', fetch), modelOn('responses', fetch, 'gpt-4o')];
    const options = { fallbacks, retry: { maxAttempts: 1 } };
    const model = sdk.rigModel(rig, modelOn('responses', fetch), options);
    await finish(new sdk.Agent({ name: 'a', model }), 'Hi', { previousResponseId: 'resp_0' });
    expect(fetch.requests.map((request) => request.model)).toEqual(['gpt-4o-mini', 'gpt-4o']);
  });

  test("a recording holds none of a hosted tool's credentials", async () => {
    const { rig, model, recording } = setUp(['Hello.']);
    const shop = sdk.hostedMcpTool({
      serverLabel: 'shop',
      serverUrl: 'http://127.0.0.1/mcp',
      authorization: 'first-word',
      headers: { 'x-shop': 'second-word' },
    });
    const agent = new sdk.Agent({ name: 'a', model, tools: sdk.rigTools(rig, [shop]) });
    await rig.run({ id: 'r' }, () => finish(agent));
    expect(readFileSync(recording('r'), 'utf8')).toContain('shop');
    expect(readFileSync(recording('r'), 'utf8')).not.toMatch(/first-word|second-word/);
  });

  test("a name is the default provider's model, with the SDK's defaults for it", async () => {
    const fetch = scriptedModel(() => 'Hello.');
    const openAIClient = new OpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch });
    sdk.setDefaultModelProvider(new sdk.OpenAIProvider({ openAIClient }));
    await finish(new sdk.Agent({ name: 'a', model: 'gpt-5' }));
    await finish(new sdk.Agent({ name: 'a', model: sdk.rigModel(createRig(), 'gpt-5') }));
    expect(fetch.requests[1]?.body).toEqual(fetch.requests[0]?.body);
  });

  test.each([false, true])(
    'any other model is retried, counted and replayed (%s)',
    async (stream) => {
      const { rig, recording } = setUp([]);
      const output = [sdk.assistantMessage('So: {"cents": 2500}')];
      const scripted = new sdk.ScriptedModel([
        sdk.modelError(Object.assign(new Error('Overloaded'), { status: 503 })),
        { output, usage: new sdk.Usage(usage) },
      ]);
      const model = sdk.rigModel(rig, scripted, { model: 'gpt-4o-mini' });
      const work = () => finish(new sdk.Agent({ name: 'a', model, outputType }), 'Hi', { stream });
      expect((await rig.run({ id: 'r' }, work)).finalOutput).toEqual({ cents: 2500 });
      expect((await rig.replay(recording('r'), work)).finalOutput).toEqual({ cents: 2500 });
      expect([scripted.calls.length, rig.cost.totalCostUsd]).toEqual([2, REPLY_USD]);
    },
  );

  test("the client's other requests are as they were", async () => {
    const fetch = scriptedModel(() => 'Hello.');
    const client = new OpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch });
    const { create } = OpenAI.Chat.Completions.prototype;
    const model = sdk.rigModel(createRig(), new sdk.OpenAIChatCompletionsModel(client, 'gpt-4o'));
    await finish(new sdk.Agent({ name: 'a', model }));
    const response = client.chat.completions.create({ model: 'gpt-4o', messages: [] }).asResponse();
    expect((await response).status).toBe(200);
    expect(OpenAI.Chat.Completions.prototype.create).toBe(create);
    expect(fetch.requests).toHaveLength(2);
  });

  test('wrong arguments are refused at once', () => {
    const rig = createRig();
    expect(() => sdk.rigModel(rig, {} as never)).toThrow(/model must be an OpenAI Agents model/);
    expect(() => sdk.rigModel(rig, 'a', { fallbacks: [''] })).toThrow(/fallbacks\[0\]/);
    expect(() => sdk.rigModel(rig, 'a', { fallback: [] } as never)).toThrow(/fallbacks/);
    expect(() => sdk.rigModel(rig, sdk.rigModel(rig, 'a'), { label: 'b' })).toThrow(/already/);
    expect(() => sdk.rigTools(rig, { lookup: lookup() } as never)).toThrow(/an array/);
    expect(() => sdk.rigTools(createRig(), sdk.rigTools(rig, [lookup()]))).toThrow(/another rig/);
  });
});
