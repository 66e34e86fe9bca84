// Tools that share a name, of which only some go through the rig.
import { createRig, handleResponse, memorySink, UnguardedToolError } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { rigTools as rigChainTools, rigChatModel } from '@agentrig/all/langchain';
import { gateMiddleware } from '@agentrig/gate/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { toAiSdkTools } from '@agentrig/tools/ai-sdk';
import { createOpenAI } from '@ai-sdk/openai';
import { jsonSchema, tool, validateUIMessages } from 'ai';
import { createAgent } from 'langchain';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import * as sdk from '../ai-sdk/app.test-support.js';
import * as chain from '../langchain/apps.test-support.js';
import { ask, ORDER, refundModel } from './agent.test-support.js';

const { ANSWER, CALL_REFUND } = sdk;
const refundThenAnswer = ({ toolResults }) => (toolResults.length > 0 ? ANSWER : CALL_REFUND);
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
beforeEach(() => void warn.mockClear());

function newRig(options = {}) {
  const sink = memorySink();
  const gate = { tools: { refund: { once: ({ orderId }) => orderId } }, ...options.gate };
  const rig = createRig({ trace: sink, record: true, fetch: refundModel(), ...options, gate });
  return { rig, lines: sink.lines };
}

const warnings = () => warn.mock.calls.filter(([text]) => text.includes('does not go through'));

/** The first release wrote no version, and no note of a tool whose name it knew. */
function asFirstRelease(lines) {
  const notes = new Set(lines.filter(({ kind }) => kind === 'rig').map(({ call_id }) => call_id));
  const isNote = (line) => line.call_id !== undefined && notes.has(line.call_id);
  return lines.filter((line) => !isNote(line)).map(({ rules: _, ...line }) => line);
}

const sdkAgent = (rig, tools, mode = 'generateText') =>
  sdk.ask(mode, { model: rigModel(rig, sdk.scripted(refundThenAnswer).model), tools });

/** Each gives two agents for one rig, which send the same requests, and the payments of the second. */
const PAIRS = {
  'AI SDK'(rig) {
    const { tools, execute } = sdk.refundTool();
    const guarded = rigTools(rig, sdk.refundTool().tools);
    return {
      guarded: () => sdkAgent(rig, guarded, 'streamText'),
      unguarded: () => sdkAgent(rig, tools, 'streamText'),
      payments: execute.mock.calls,
    };
  },
  LangChain(rig) {
    const { refund, runs } = chain.refundTool();
    const agentWith = (tools) => () =>
      createAgent({
        model: rigChatModel(rig, chain.scripted('openai', refundThenAnswer).model),
        tools,
      }).invoke(chain.question());
    const guarded = rigChainTools(rig, [chain.refundTool().refund]);
    return { guarded: agentWith(guarded), unguarded: agentWith([refund]), payments: runs };
  },
  'a raw client'(rig) {
    const payments = [];
    rig.gate.registerTool({ name: 'refund', schema: ORDER, execute: () => 'Paid.' });
    const agentWith = (executor) => async () => {
      const messages = [{ role: 'user', content: 'Refund A1.' }];
      const tools = rig.gate.specs('openai');
      const turn = await handleResponse(executor, await ask(rig, { messages, tools }));
      return ask(rig, { messages: [...messages, ...turn.messages], tools });
    };
    const execute = async (call) => ({ success: payments.push(call) > 0, data: 'Paid.' });
    return { guarded: agentWith(rig.gate), unguarded: agentWith({ execute }), payments };
  },
};

/** Replays in a new rig, which must refuse before the unguarded tool runs. */
async function expectRefusal(pairOn, lines, work, options = {}) {
  const { rig } = newRig(options);
  const pair = pairOn(rig);
  const error = await chain.thrownBy(rig.replay([...lines], () => work(pair)));
  expect(UnguardedToolError.find(error)?.toolNames).toEqual(['refund']);
  expect(pair.payments).toEqual([]);
}

describe.each(Object.entries(PAIRS))('on %s', (stack, pairOn) => {
  test.each([
    ['guarded', 'unguarded'],
    ['unguarded', 'guarded'],
  ])('a run of the %s agent and then the %s one warns, and is not replayed', async (a, b) => {
    const { rig, lines } = newRig();
    const both = (pair) => pair[a]().then(pair[b]);
    const pair = pairOn(rig);
    await rig.run(() => both(pair));
    expect(warnings()).toHaveLength(1);
    await expectRefusal(pairOn, lines, both);
  });

  test("the first release's recording replays only for the guarded agent", async () => {
    const [good, bad] = [newRig(), newRig()];
    await good.rig.run(pairOn(good.rig).guarded);
    await bad.rig.run(pairOn(bad.rig).unguarded);
    const { rig } = newRig();
    await expect(
      rig.replay(asFirstRelease(good.lines), pairOn(rig).guarded),
    ).resolves.toBeDefined();
    // On a raw client such a recording may as well be that of a call which a person rejected.
    const strict = stack === 'a raw client';
    await expectRefusal(pairOn, asFirstRelease(bad.lines), (pair) => pair.unguarded(), { strict });
  });

  test('outside a run, only the unguarded agent is warned of', async () => {
    const pair = pairOn(newRig().rig);
    await Promise.all([pair.guarded(), pair.guarded()]);
    expect(warnings()).toEqual([]);
    await pair.unguarded();
    expect(warnings()).toHaveLength(1);
  });

  // A raw client's two agents differ in nothing that the rig can see before the tool runs.
  test.skipIf(stack === 'a raw client')("one cannot replay the other's recording", async () => {
    const { rig, lines } = newRig();
    await rig.run(pairOn(rig).guarded);
    for (const recording of [lines, asFirstRelease(lines)]) {
      await expectRefusal(pairOn, recording, (pair) => pair.unguarded());
    }
  });
});

test('guarding a tool changes nothing in the request', async () => {
  const { rig } = newRig({ strict: true });
  const { tools: hosted } = createOpenAI({ apiKey: 'test' });
  const tools = { ...sdk.refundTool().tools, local_shell: hosted.localShell({ execute() {} }) };
  const bodies = [];
  const play = scriptedModel(() => ANSWER);
  const model = sdk.modelOn((url, init) => bodies.push(init.body) && play(url, init), 'responses');
  await sdk.ask('generateText', { model, tools });
  await sdk.ask('generateText', { model: rigModel(rig, model), tools: rigTools(rig, tools) });
  expect(bodies[1]).toBe(bodies[0]);
});

test("a gate's own tools, and an agent under its middleware, count as guarded", async () => {
  const { rig } = newRig({ strict: true });
  rig.gate.registerTool({ name: 'refund', schema: sdk.refundSchema, execute: () => 'Paid.' });
  expect((await rig.run(() => sdkAgent(rig, toAiSdkTools(rig.gate)))).text).toBe(ANSWER);
  const agent = createAgent({
    model: rigChatModel(rig, chain.scripted('openai', refundThenAnswer).model),
    tools: [chain.refundTool().refund],
    middleware: [gateMiddleware(rig.gate)],
  });
  expect(await rig.run(() => chain.textOf(agent, 'invoke'))).toBe(ANSWER);
});

test("a policy in a registered tool counts, and a tool without one is nobody's concern", async () => {
  const rig = createRig({ strict: true });
  const work = () => sdkAgent(rig, sdk.refundTool().tools);
  expect((await work()).text).toBe(ANSWER);
  rig.gate.registerTool({ name: 'refund', schema: ORDER, approve: () => true, execute() {} });
  await expect(work()).rejects.toThrow(UnguardedToolError);
});

test("a framework's tool that calls the gate itself is replayed from its first run", async () => {
  const pay = vi.fn(() => 'Paid.');
  function agentOn(rig) {
    const guard = () => rig.gate.guard({ name: 'refund', execute: pay }, { arguments: sdk.REFUND });
    return () => sdkAgent(rig, sdk.refundTool(guard).tools);
  }
  const [{ rig, lines }, fresh] = [newRig(), newRig().rig];
  await rig.run(agentOn(rig));
  expect((await fresh.replay([...lines], agentOn(fresh))).text).toBe(ANSWER);
  expect(pay).toHaveBeenCalledOnce();
});

test("the first release's recording of a first run with gate.guard is replayed", async () => {
  const pay = vi.fn(() => 'Paid.');
  async function work(rig) {
    await ask(rig, { tools: [{ type: 'function', function: { name: 'refund' } }] });
    return (await rig.gate.guard({ name: 'refund', execute: pay }, { arguments: sdk.REFUND })).data;
  }
  const [{ rig, lines }, fresh] = [newRig(), newRig().rig];
  await rig.run(() => work(rig));
  const withNotes = lines.map(({ rules: _, ...line }) => line);
  expect(await fresh.replay(withNotes, () => work(fresh))).toBe('Paid.');
  expect(pay).toHaveBeenCalledOnce();
});

describe('a raw client whose call did not reach the gate', () => {
  const tools = [{ type: 'function', function: { name: 'refund' } }];

  test("is replayed from the first release's recording of a rejection, with a warning", async () => {
    const [{ rig, lines }, fresh] = [newRig(), newRig().rig];
    async function work(rig) {
      rig.declareTools(['refund']);
      const messages = [{ role: 'user', content: 'Refund A1.' }];
      const execute = async () => ({ success: false, reason: 'denied', error: 'No.' });
      const turn = await handleResponse({ execute }, await ask(rig, { messages, tools }));
      return ask(rig, { messages: [...messages, ...turn.messages], tools });
    }
    const answer = await rig.run(() => work(rig));
    warn.mockClear();
    expect(await fresh.replay(asFirstRelease(lines), () => work(fresh))).toEqual(answer);
    expect(warnings()).toHaveLength(1);
  });

  test('and ended the run is replayed with a warning, unless the rig is strict', async () => {
    const [{ rig, lines }, strict] = [newRig(), newRig({ strict: true }).rig];
    for (const each of [rig, strict]) each.declareTools(['refund']);
    await rig.run(() => ask(rig, { tools }));
    expect(warnings()).toEqual([]);
    await rig.replay([...lines], () => ask(rig, { tools }));
    expect(warnings()).toHaveLength(1);
    const replay = (options) => strict.replay([...lines], () => ask(strict, { tools }), options);
    await expect(replay()).rejects.toThrow(UnguardedToolError);
    await expect(replay({ allowTools: ['refund'] })).resolves.toBeDefined();
  });
});

describe("a guarded AI SDK tool's own fields", () => {
  const guard = (inputSchema, rig = newRig().rig) =>
    rigTools(rig, { refund: tool({ inputSchema, execute: async () => 'Paid.' }) });

  test.each([sdk.refundSchema, jsonSchema({ type: 'object' })])('keep schema %#', (schema) => {
    expect(guard(schema).refund.inputSchema).toBe(schema);
  });

  test('keep the members of a schema that transforms', async () => {
    const schema = z.object({ day: z.string().transform((text) => new Date(text)) });
    const tools = guard(schema);
    const { inputSchema } = tools.refund;
    expect(inputSchema).toBeInstanceOf(z.ZodObject);
    expect(inputSchema.shape).toBe(schema.shape);
    expect(inputSchema.parse({ day: '2030-01-01' })).toEqual({ day: new Date('2030-01-01') });
    const check = (input) => {
      const part = { type: 'tool-refund', toolCallId: 'c', state: 'input-available', input };
      return validateUIMessages({
        messages: [{ id: 'm', role: 'assistant', parts: [part] }],
        tools,
      });
    };
    await expect(check({ day: '2030-01-01' })).resolves.toHaveLength(1);
    await expect(check({ day: 1 })).rejects.toThrow(/day/);
  });

  test('may be given options afterwards, except in a strict rig', async () => {
    const { rig, lines } = newRig();
    const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
    const tools = { refund: { ...guard(sdk.refundSchema, rig).refund, providerOptions } };
    await rig.run(() => sdkAgent(rig, tools));
    expect((await rig.replay([...lines], () => sdkAgent(rig, tools))).text).toBe(ANSWER);
    expect(warnings()).toEqual([]);

    const strict = newRig({ strict: true }).rig;
    const changed = { refund: { ...guard(sdk.refundSchema, strict).refund, providerOptions } };
    await expect(sdkAgent(strict, changed)).rejects.toThrow(UnguardedToolError);
    expect((await sdkAgent(strict, rigTools(strict, changed))).text).toBe(ANSWER);
  });
});

describe('a graph that binds the tools as they were before rigTools', () => {
  function graphOn(rig, script, isGuarded = true) {
    const { refund, runs } = chain.refundTool();
    const guarded = rigChainTools(rig, [refund]);
    const model = rigChatModel(rig, chain.scripted('openai', script).model).bindTools([refund]);
    const graph = chain.toolGraph(model, isGuarded ? guarded : [refund]);
    return { run: () => chain.textOf(graph, 'invoke'), model, refund, runs };
  }

  test('is replayed without a warning, also after a call that was cut off', async () => {
    const { rig, lines } = newRig();
    const { run, runs } = graphOn(rig, [chain.CUT_OFF, CALL_REFUND, ANSWER]);
    await rig.run(run);
    for (const recording of [[...lines], asFirstRelease(lines)]) {
      expect(await rig.replay(recording, run)).toBe(ANSWER);
    }
    expect([runs.length, warnings().length]).toEqual([1, 0]);
  });

  test('is replayed if it stops before its tools', async () => {
    const { rig, lines } = newRig();
    const { model } = graphOn(rig, [CALL_REFUND]);
    await rig.run(() => model.invoke('Refund A1.'));
    const reply = await rig.replay([...lines], () => model.invoke('Refund A1.'));
    expect(reply.tool_calls).toHaveLength(1);
  });

  test('is found out if its tool node has them too', async () => {
    const { rig, lines } = newRig();
    const { run, runs } = graphOn(rig, refundThenAnswer, false);
    await rig.run(run);
    await expect(rig.replay([...lines], run)).rejects.toThrow(UnguardedToolError);
    expect([runs.length, warnings().length]).toEqual([1, 1]);
  });

  test('is stopped by a strict rig before it pays, in a run or not, and only if it is unsafe', async () => {
    const { rig } = newRig({ strict: true });
    const [safe, unsafe] = [graphOn(rig, refundThenAnswer), graphOn(rig, refundThenAnswer, false)];
    // First, since a strict rig that has had a run refuses every call outside one.
    await unsafe.run();
    expect(await rig.run(safe.run)).toBe(ANSWER);
    await expect(rig.run(unsafe.run)).rejects.toThrow(UnguardedToolError);
    expect([safe.runs.length, unsafe.runs.length]).toEqual([1, 0]);
  });

  test('is found out if its own node gives the tool only the arguments', async () => {
    const { rig } = newRig({ strict: true });
    const { model, refund, runs } = graphOn(rig, refundThenAnswer);
    const work = async () => refund.invoke((await model.invoke('Refund A1.')).tool_calls[0].args);
    await expect(rig.run(work)).rejects.toThrow(UnguardedToolError);
    expect(runs).toEqual([]);
  });

  test("may answer a call itself, as with a person's rejection", async () => {
    const { rig, lines } = newRig({ strict: true });
    const { model } = graphOn(rig, refundThenAnswer);
    async function work() {
      const reply = await model.invoke('Refund A1.');
      const rejection = { role: 'tool', content: 'No.', tool_call_id: reply.tool_calls[0].id };
      return (await model.invoke(['Refund A1.', reply, rejection])).text;
    }
    await rig.run(work);
    expect([await rig.replay([...lines], work), warnings()]).toEqual([ANSWER, []]);
  });

  test('leaves the tool to the application, to another rig and to an agent with none', async () => {
    const { rig } = newRig({ strict: true });
    const { refund, runs } = graphOn(rig, refundThenAnswer);
    const graphWith = (tools) =>
      chain.toolGraph(chain.scripted('openai', refundThenAnswer).model.bindTools(tools), tools);
    await rig.run(() => refund.invoke(chain.REFUND));
    await rig.run(() => chain.textOf(graphWith(rigChainTools(newRig().rig, [refund])), 'invoke'));
    await chain.textOf(graphWith([refund]), 'invoke');
    expect([runs.length, warnings().length]).toEqual([3, 0]);
  });
});
