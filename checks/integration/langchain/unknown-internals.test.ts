// What happens when LangChain's or LangGraph's internals are not as the adapter's compat/ assumes.
import { createRig } from '@agentrig/all';
import { rigChatModel } from '@agentrig/all/langchain';
import { AgenticGate } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/langchain';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage } from '@langchain/core/messages';
import { AsyncLocalStorageProviderSingleton as ambient } from '@langchain/core/singletons';
import { tool } from '@langchain/core/tools';
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { QUICK, question, scripted, thrownBy } from './apps.test-support.js';

const UNRECOGNIZED = 'does not recognize the tasks of this version of LangGraph';

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
beforeEach(() => void warn.mockClear());

/** Each changes a task as a later LangGraph might, and leaves LangGraph's `interrupt()` working. */
const CHANGES = {
  'no checkpoint map': ({ checkpoint_map, ...keys }) => keys,
  'no namespace': ({ checkpoint_ns, ...keys }) => keys,
  'a namespace without the id of its writes': (keys) => ({ ...keys, __pregel_task_id: 'other' }),
  'no way to send writes': ({ __pregel_send, ...keys }) => keys,
  'a checkpointer with other methods': (keys) => ({ ...keys, __pregel_checkpointer: {} }),
  'a scratchpad with other members': (keys) => ({
    ...keys,
    __pregel_scratchpad: { ...keys.__pregel_scratchpad, consumeNullResume: undefined },
  }),
};

describe.each(Object.entries(CHANGES))('a task with %s', (_, change) => {
  function shop(asksIn) {
    const paid = [];
    const ask = ({ order }) => interrupt(order).approved;
    const gate = new AgenticGate({
      tools: {
        charge: { once: ({ order }) => order, approve: asksIn === 'approve' ? ask : undefined },
      },
    });
    const pay = (args) => (asksIn === 'tool' && !ask(args) ? 'Denied' : paid.push(args.order));
    const tools = new ToolNode(
      gateTools(gate, [tool(pay, { name: 'charge', schema: z.object({ order: z.string() }) })]),
    );
    const checkpointer = new MemorySaver();
    const run = (input, changeTask) =>
      new StateGraph(MessagesAnnotation)
        .addNode('tools', (state, config) => {
          const changed = { ...config, configurable: changeTask(config.configurable) };
          return ambient.runWithConfig(changed, () => tools.invoke(state, changed));
        })
        .addEdge(START, 'tools')
        .compile({ checkpointer })
        .invoke(input, { configurable: { thread_id: 'one' } });
    const tool_calls = ['A', 'B'].map((order) => ({ id: order, name: 'charge', args: { order } }));
    return { paid, gate, run, turn: { messages: [new AIMessage({ content: '', tool_calls })] } };
  }

  test.each(['approve', 'tool'])('a question in %s fails, and says why', async (asksIn) => {
    const { paid, gate, run, turn } = shop(asksIn);
    const state = await run(turn, change);
    expect(state.__interrupt__).toBeUndefined();
    expect(state.messages.slice(1)).toMatchObject([
      { status: 'error', content: expect.stringContaining(UNRECOGNIZED) },
      { status: 'error', content: expect.stringContaining(UNRECOGNIZED) },
    ]);
    expect(paid).toEqual([]);
    expect(await gate.listUnresolved()).toEqual([]);
  });

  test("a thread that paused earlier does not give one call's yes to the next", async () => {
    const { paid, run, turn } = shop('approve');
    const yes = new Command({ resume: { approved: true } });
    await run(turn, (keys) => keys);
    expect((await run(yes, (keys) => keys)).__interrupt__).toMatchObject([{ value: 'B' }]);
    const { messages } = await run(new Command({ resume: { approved: false } }), change);
    expect(paid).toEqual(['A']);
    expect(messages.at(-1).text).toContain(UNRECOGNIZED);
  });

  test('a tool that asks nothing runs as usual', async () => {
    const { paid, run, turn } = shop('nowhere');
    await run(turn, change);
    expect(paid).toEqual(['A', 'B']);
    expect(warn).not.toHaveBeenCalled();
  });
});

test('a node that repeats a call that was given up on is warned of, unless it chose to', async () => {
  const { model } = scripted('openai', () => ({ status: 503 }));
  const rigged = rigChatModel(createRig({ retry: QUICK }), model);
  const inNode = (work, policy) =>
    thrownBy(
      new StateGraph(MessagesAnnotation)
        .addNode('work', work, { retryPolicy: { initialInterval: 1, jitter: false, ...policy } })
        .addEdge(START, 'work')
        .compile()
        .invoke(question()),
    );
  await inNode(() => rigged.invoke('Hi'));
  await inNode(() => rigged.invoke('Hi'), { retryOn: () => true });
  expect(warn).not.toHaveBeenCalled();
  // LangGraph never sees the mark on an error that the node has replaced.
  await inNode(() => rigged.invoke('Hi').catch(() => Promise.reject(new Error('Failed'))));
  expect(warn.mock.calls).toEqual([[expect.stringContaining('retryPolicy repeated a model call')]]);
});

test('a base class without a method that is overridden is refused', () => {
  const { prototype } = BaseChatModel;
  const name = '_separateRunnableConfigFromCallOptionsCompat';
  const method = Object.getOwnPropertyDescriptor(prototype, name);
  delete prototype[name];
  onTestFinished(() => void Object.defineProperty(prototype, name, method));
  expect(() => rigChatModel(createRig(), scripted('openai', []).model)).toThrow(name);
});

test('a Command of another shape is warned of, and data that looks like one is not', async () => {
  class LaterCommand {
    lg_name = 'Command';
    lc_direct_tool_output = true;
  }
  const give = (output) =>
    gateTools(new AgenticGate(), [
      tool(() => output, { name: 'go', schema: z.object({}) }),
    ])[0].invoke({ type: 'tool_call', id: '1', name: 'go', args: {} });
  await give({ ...new LaterCommand() });
  expect(warn).not.toHaveBeenCalled();
  await give(new LaterCommand());
  expect(warn.mock.calls).toEqual([[expect.stringContaining("LangGraph's Command")]]);
});

test('an integration whose retries cannot be turned off is warned of', async () => {
  const { model } = scripted('openai', ['Hi']);
  model._llmType = () => 'groq';
  delete model.caller.maxRetries;
  await rigChatModel(createRig(), model).invoke('Hi');
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Set maxRetries: 0')]]);
});

test('an answer that LangGraph would use again, and that cannot be cleared, is warned of', async () => {
  const gate = new AgenticGate({ tools: { charge: { approve: (args) => interrupt(args) } } });
  const tools = gateTools(gate, [tool(() => 'Paid', { name: 'charge', schema: z.object({}) })]);
  const graphOf = (node) =>
    new StateGraph(MessagesAnnotation).addNode('tools', node).addEdge(START, 'tools');
  const tool_calls = ['A', 'B'].map((id) => ({ id, name: 'charge', args: {} }));
  async function answerFirst(durability, resumeFor) {
    const inner = graphOf(new ToolNode(tools)).compile();
    const graph = graphOf(inner).compile({ checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: 'one' }, durability };
    const state = await graph.invoke({ messages: [new AIMessage({ tool_calls })] }, config);
    await graph.invoke(new Command({ resume: resumeFor(state.__interrupt__[0].id) }), config);
  }
  await answerFirst('sync', () => true);
  await answerFirst('exit', (id) => ({ [id]: true }));
  expect(warn).not.toHaveBeenCalled();
  await answerFirst('exit', () => true);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("under durability 'exit'")]]);
});
