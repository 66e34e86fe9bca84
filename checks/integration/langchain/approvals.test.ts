import { setTimeout as sleep } from 'node:timers/promises';
import { AgenticGate, memoryGateStore } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/langchain';
import { toLangChainTools } from '@agentrig/tools/langchain';
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { Command, interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { checkpointers } from './checkpointers.test-support.js';

const graphOf = (node) =>
  new StateGraph(MessagesAnnotation).addNode('tools', node).addEdge(START, 'tools');

/** One turn charges each order. Every resume gets a new gate and graph, as a new process would. */
async function charge(orders, { checkpointer, byId, durability, asksIn = 'approve', ...setup }) {
  const { validate, isOwnTool, nodeOf = (tools) => new ToolNode(tools) } = setup;
  const [paid, asked] = [[], []];
  const store = memoryGateStore();
  const config = { configurable: { thread_id: crypto.randomUUID() }, durability };
  const ask = ({ order }) => interrupt(order).approved;
  function pay(args) {
    if (asksIn === 'tool' && !ask(args)) return 'Denied';
    paid.push(args.order);
    return 'Paid';
  }
  function run(input) {
    const policy = {
      once: ({ order }) => order,
      validate: validate && (({ order }) => validate(order, asked.length)),
      approve: asksIn === 'approve' ? ask : undefined,
    };
    const gate = new AgenticGate({ store, tools: { charge: policy } });
    const spec = { name: 'charge', schema: z.object({ order: z.string() }) };
    const tools = isOwnTool
      ? toLangChainTools(gate.registerTool({ ...spec, execute: pay }))
      : gateTools(gate, [tool(pay, spec)]);
    return graphOf(nodeOf(tools)).compile({ checkpointer }).invoke(input, config);
  }

  const tool_calls = orders.map((order) => ({ id: order, name: 'charge', args: { order } }));
  let state = await run({ messages: [new AIMessage({ content: '', tool_calls })] });
  while (state.__interrupt__?.length && asked.length < 10) {
    const [{ id, value }] = state.__interrupt__;
    asked.push(value);
    const answer = { approved: value.startsWith('yes') };
    state = await run(new Command({ resume: byId ? { [id]: answer } : answer }));
  }
  return { paid: paid.sort(), asked: asked.sort() };
}

describe.each(checkpointers())('on %s', (_, checkpointer) => {
  describe.each([
    { byId: false, durability: 'async' },
    { byId: true, durability: 'sync' },
    { byId: false, durability: 'exit' },
    { byId: true, durability: 'exit' },
    { byId: false, durability: 'async', isOwnTool: true },
  ])('several approvals in one node, %o', (way) => {
    const resuming = { ...way, checkpointer };
    test.each(
      ['approve', 'tool'].flatMap((asksIn) => [
        [asksIn, ['yes1', 'no2']],
        [asksIn, ['no1', 'yes2']],
        [asksIn, ['yes1', 'no2', 'yes3', 'no4']],
      ]),
    )('asked in %s, each of %o gets its own answer', async (asksIn, orders) => {
      expect(await charge(orders, { ...resuming, asksIn })).toEqual({
        asked: orders.toSorted(),
        paid: orders.filter((order) => order.startsWith('yes')),
      });
    });

    test('the yes for a call that is refused by then goes to no other', async () => {
      const validate = (order, answers) => order !== 'yes1' || answers === 0;
      expect(await charge(['yes1', 'no2'], { ...resuming, validate })).toEqual({
        asked: ['no2', 'yes1'],
        paid: [],
      });
    });

    test('calls may reach their question in another order on each resume', async () => {
      const validate = (order, answers) => sleep((order === 'yes1') === answers % 2 > 0 ? 20 : 0);
      expect(await charge(['yes1', 'no2'], { ...resuming, validate })).toEqual({
        asked: ['no2', 'yes1'],
        paid: ['yes1'],
      });
    });

    test('a node that runs the tools itself keeps the answers to its own questions', async () => {
      const heard = new Set();
      const nodeOf =
        ([guarded]) =>
        async ({ messages }) => {
          heard.add(`before ${interrupt('no, before').approved}`);
          for (const call of messages.at(-1).tool_calls) {
            await guarded.invoke({ ...call, type: 'tool_call' });
          }
          heard.add(`after ${interrupt('no, after').approved}`);
          return {};
        };
      const { paid, asked } = await charge(['yes1', 'no2', 'yes3'], { ...resuming, nodeOf });
      expect(paid).toEqual(['yes1', 'yes3']);
      expect(asked).toHaveLength(5);
      expect([...heard]).toEqual(['before false', 'after false']);
    });

    test('the node may be in a subgraph', async () => {
      const nodeOf = (tools) => graphOf(new ToolNode(tools)).compile();
      expect(await charge(['yes1', 'no2'], { ...resuming, nodeOf })).toEqual({
        asked: ['no2', 'yes1'],
        paid: ['yes1'],
      });
    });
  });

  test('a graph inside a tool still gets the answer to its interrupt', async () => {
    const inner = graphOf(() => ({ messages: [new AIMessage(interrupt('Name?'))] })).compile();
    const delegate = tool(async () => (await inner.invoke({ messages: [] })).messages[0].text, {
      name: 'delegate',
      schema: z.object({}),
    });
    const node = new ToolNode(gateTools(new AgenticGate(), [delegate]));
    const graph = graphOf(node).compile({ checkpointer });
    const config = { configurable: { thread_id: crypto.randomUUID() } };
    const tool_calls = [{ id: 'a', name: 'delegate', args: {} }];
    await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls })] }, config);
    const { messages } = await graph.invoke(new Command({ resume: 'Ada' }), config);
    expect(messages.at(-1).text).toBe('Ada');
  });
});
