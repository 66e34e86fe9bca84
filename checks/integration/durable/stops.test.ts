// What each framework makes of a pause that comes out of a tool, and of a tool that is not guarded.

import { handleResponse, RunPausedError, UnguardedToolError } from '@agentrig/all';
import * as aiSdk from '@agentrig/all/ai-sdk';
import * as langChain from '@agentrig/all/langchain';
import { scriptedModel } from '@agentrig/providers/testing';
import { toAiSdkTools } from '@agentrig/tools/ai-sdk';
import { toLangChainTools } from '@agentrig/tools/langchain';
import { createOpenAI } from '@ai-sdk/openai';
import { tool as langChainTool } from '@langchain/core/tools';
import { MemorySaver } from '@langchain/langgraph';
import { generateText, streamText, tool } from 'ai';
import { createAgent, toolRetryMiddleware, toolStrategy } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { AGENT, collect, modelOn } from '../ai-sdk/app.test-support.js';
import { question, scripted, toolGraph } from '../langchain/apps.test-support.js';
import { ask } from '../rig/agent.test-support.js';
import { newWorld, TICKET } from './world.test-support.js';

const schema = z.object({ id: z.string() });
const callsOf = (...names) => ({
  toolCalls: names.map((name) => ({ name, arguments: { id: 'A1' } })),
});
const SCRIPT = [callsOf('email', 'refund'), { text: 'Done.' }];
const THREAD = { configurable: { thread_id: 't' } };

/** A refund that needs approval, beside an email that is still being sent when the run pauses. */
function setUp(script = SCRIPT) {
  const gate = { tools: { refund: { needsApproval: true, once: ({ id }) => id } } };
  const world = newWorld(scriptedModel(script), { gate });
  const rig = world.start();
  const work = {
    refund: vi.fn(async (_args, _given) => 'refunded'),
    email: vi.fn(async (_args, given) => {
      await new Promise((resolve) => setTimeout(resolve, 40));
      (given.signal ?? given.abortSignal)?.throwIfAborted();
      return 'sent';
    }),
  };
  const each = (make) => Object.entries(work).map(([name, execute]) => make(name, execute));
  const register = () =>
    each((name, execute) => rig.gate.registerTool({ name, schema, execute }))[0];
  /** Runs `agent` until it pauses, approves the refund, and gives the result of the next attempt. */
  async function approveAndResume(agent) {
    const paused = await rig.run(TICKET, agent).catch((error) => error);
    expect(paused).toBeInstanceOf(RunPausedError);
    expect(work.refund).not.toHaveBeenCalled();
    await rig.runs.decide(TICKET.id, paused.waitingFor[0].id, { approved: true });
    const result = await rig.run(TICKET, agent);
    expect([work.refund.mock.calls.length, work.email.mock.calls.length]).toEqual([1, 1]);
    return result;
  }
  return {
    rig,
    work,
    register,
    approveAndResume,
    requests: world.model.requests,
    aiModel: aiSdk.rigModel(rig, modelOn(world.model)),
    aiTools: Object.fromEntries(
      each((name, execute) => [name, tool({ inputSchema: schema, execute })]),
    ),
    chat: scripted('openai', script).model,
    chatTools: each((name, execute) => langChainTool(execute, { name, schema })),
  };
}

describe('LangChain', () => {
  const graphOf = ({ rig, chat }, tools, checkpointer?) =>
    toolGraph(langChain.rigChatModel(rig, chat).bindTools(tools), tools, checkpointer);
  const apps = {
    ToolNode: (app, saver) => graphOf(app, langChain.rigTools(app.rig, app.chatTools), saver),
    toLangChainTools: (app, saver) => graphOf(app, toLangChainTools(app.register()), saver),
    createAgent: ({ rig, chat, chatTools }, checkpointer) =>
      createAgent({
        model: langChain.rigChatModel(rig, chat),
        tools: langChain.rigTools(rig, chatTools),
        checkpointer,
      }),
    rigMiddleware: ({ rig, chat, chatTools }, checkpointer) =>
      createAgent({
        model: chat,
        tools: chatTools,
        middleware: [toolRetryMiddleware(), langChain.rigMiddleware(rig)],
        checkpointer,
      }),
  };

  test.each(Object.keys(apps))(
    '%s rejects at a pause, and keeps no message for it',
    async (name) => {
      const app = setUp();
      const graph = apps[name](app, new MemorySaver());
      const errors = [];
      const { messages } = await app.approveAndResume((run) =>
        graph.invoke(run.isResumed ? null : question(), THREAD).catch((error) => {
          errors.push(error);
          throw error;
        }),
      );
      expect(errors.map(RunPausedError.find)).toEqual([expect.any(RunPausedError)]);
      const texts = messages.slice(2).map(({ text }) => text.replaceAll('"', ''));
      expect(texts).toEqual(['sent', 'refunded', 'Done.']);
    },
  );

  test('a tool reads its own call', async () => {
    const app = setUp();
    const graph = apps.rigMiddleware(app, undefined);
    await app.approveAndResume(() => graph.invoke(question()));
    const [[, config]] = app.work.refund.mock.calls;
    const call = { idempotencyKey: 'A1', uniqueKey: expect.any(String) };
    expect(app.rig.gate.invocationOf(config)).toMatchObject(call);
    const inherited = { ...config, toolCall: { id: 'other' } };
    expect(() => app.rig.gate.invocationOf(inherited)).toThrow('no guarded call');
  });

  test('an unguarded tool is refused when it is offered, or else before it starts', async () => {
    const app = setUp([callsOf('email'), { text: 'Done.' }]);
    const tools = app.chatTools.slice(1);
    const run = (graph) => app.rig.run(TICKET, () => graph.invoke(question(), THREAD));
    await expect(run(graphOf(app, tools))).rejects.toThrow(UnguardedToolError);

    const model = langChain.rigChatModel(app.rig, app.chat);
    const guarded = langChain.rigTools(app.rig, tools);
    const graph = toolGraph(model.bindTools(guarded), tools, new MemorySaver());
    await expect(run(graph)).rejects.toMatchObject({ toolNames: ['email'] });
    expect((await graph.getState(THREAD)).values.messages).toHaveLength(2);
    expect(app.work.email).not.toHaveBeenCalled();
  });

  test('an answer tool and a handoff are not refused', async () => {
    const rig = newWorld().start();
    const chat = scripted('openai', [callsOf('Answer')]).model;
    const metadata = { __handoff_destination: 'bob' };
    const agent = createAgent({
      model: langChain.rigChatModel(rig, chat),
      tools: [langChainTool(() => '', { name: 'transfer_to_bob', schema, metadata })],
      responseFormat: toolStrategy(schema.meta({ title: 'Answer' })),
    });
    const { structuredResponse } = await rig.run(TICKET, () => agent.invoke(question()));
    expect(structuredResponse).toEqual({ id: 'A1' });
  });
});

describe('the AI SDK', () => {
  const bindings = {
    rigTools: ({ rig, aiTools }) => aiSdk.rigTools(rig, aiTools),
    toAiSdkTools: ({ register }) => toAiSdkTools(register()),
    'a tool that yields': ({ rig, aiTools, work }) => {
      async function* execute(args, given) {
        yield await work.refund(args, given);
      }
      return aiSdk.rigTools(rig, { ...aiTools, refund: tool({ inputSchema: schema, execute }) });
    },
  };

  test.each(Object.keys(bindings))('with %s, a UI gets an error and no result', async (name) => {
    const app = setUp();
    const options = { ...AGENT, model: app.aiModel, tools: bindings[name](app) };
    const attempts = [];
    await app.approveAndResume(async () => {
      const result = streamText(options);
      const parts = await collect(result.toUIMessageStream());
      const types = parts.map(({ type }) => type).filter((type) => /error|output/.test(type));
      attempts.push([new Set(types), await result.text.then(String, RunPausedError.find)]);
    });
    expect(attempts).toEqual([
      [new Set(['error', 'tool-output-available']), expect.any(RunPausedError)],
      [new Set(['tool-output-available']), 'Done.'],
    ]);
  });

  test('generateText rejects, also on its last step, and a tool reads its own call', async () => {
    const { rig, aiModel: model, aiTools, work, approveAndResume } = setUp();
    const tools = aiSdk.rigTools(rig, aiTools);
    const returned = vi.fn();
    await approveAndResume(() => generateText({ model, tools, prompt: 'Go.' }).then(returned));
    expect(returned).toHaveBeenCalledOnce();
    const keys = [work.refund, work.email].map(
      ({ mock }) => rig.gate.invocationOf(mock.lastCall[1]).uniqueKey,
    );
    expect(keys).toEqual([expect.any(String), expect.any(String)]);
    expect(() => rig.gate.invocationOf({ toolCallId: 'c' })).toThrow('no guarded call');
  });

  test('outside a durable run, a tool reads the context and a key of its own', async () => {
    const { rig, aiModel: model, aiTools, work } = setUp([callsOf('email', 'email')]);
    const tools = aiSdk.rigTools(rig, aiTools);
    await rig.run({ context: 'ann' }, () => generateText({ model, tools, prompt: 'Go.' }));
    const [first, again, second] = [0, 0, 1].map((index) =>
      rig.gate.invocationOf(work.email.mock.calls[index][1]),
    );
    expect(first).toMatchObject({ context: 'ann', uniqueKey: again.uniqueKey });
    expect(second.uniqueKey).not.toBe(first.uniqueKey);
  });

  test('an unguarded tool is refused, and one with no execute is not', async () => {
    const { rig, aiModel: model, aiTools, requests } = setUp([callsOf('askUser')]);
    const guarded = aiSdk.rigTools(rig, { ...aiTools, askUser: tool({ inputSchema: schema }) });
    const run = (tools) => rig.run(TICKET, () => generateText({ ...AGENT, model, tools }));
    await expect(run({ ...guarded, email: aiTools.email })).rejects.toMatchObject({
      toolNames: ['email'],
    });
    expect(requests).toEqual([]);
    expect((await run(guarded)).toolCalls).toMatchObject([{ toolName: 'askUser' }]);
  });

  test.each([generateText, streamText])(
    "a provider's tool is refused only if it would run here",
    async (generate) => {
      const rig = newWorld().start();
      const execute = vi.fn();
      const fetch = scriptedModel([{ text: 'Found.' }, callsOf('email')]);
      const model = aiSdk.rigModel(rig, modelOn(fetch, 'responses'));
      const { webSearch, customTool } = createOpenAI({ apiKey: 'test' }).tools;
      const tools = {
        search: webSearch(),
        email: { ...customTool({}), inputSchema: schema, execute },
      };
      const run = (id) =>
        rig.run({ ...TICKET, id }, async () => (await generate({ ...AGENT, model, tools })).text);
      expect(await run('hosted')).toBe('Found.');
      await expect(run('local')).rejects.toMatchObject({ toolNames: ['email'] });
      expect(execute).not.toHaveBeenCalled();
    },
  );
});

describe('a raw client', () => {
  test('handleResponse rejects at a pause, once the other calls have ended', async () => {
    const { rig, register, approveAndResume } = setUp();
    const tools = register().specs('openai');
    const { results } = await approveAndResume(async () =>
      handleResponse(rig.gate, await ask(rig, { tools })),
    );
    expect(results.map(({ data }) => data)).toEqual(['sent', 'refunded']);
  });

  test('a tool must be registered or declared', async () => {
    const { rig, requests } = setUp();
    const tools = [{ type: 'function', function: { name: 'lookup' } }];
    const run = () => rig.run(TICKET, () => ask(rig, { tools }));
    await expect(run()).rejects.toThrow(UnguardedToolError);
    expect(requests).toEqual([]);
    rig.declareTools(['lookup']);
    await run();
    expect(requests).toHaveLength(1);
  });
});
