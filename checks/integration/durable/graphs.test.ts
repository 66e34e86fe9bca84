import { rigChatModel, rigTools } from '@agentrig/all/langchain';
import { Document } from '@langchain/core/documents';
import { HumanMessage, ToolMessage } from '@langchain/core/messages';
import { Annotation, Command, MemorySaver, Send, StateGraph } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { MODEL, refundModel } from '../rig/agent.test-support.js';
import { newWorld, say, TICKET } from './world.test-support.js';

const THREAD = { configurable: { thread_id: 'ticket-42' } };
const schema = z.object({ orderId: z.string() });

function modelOf(rig, fetch) {
  const configuration = { baseURL: 'http://127.0.0.1:9/v1', fetch };
  return rigChatModel(rig, new ChatOpenAI({ model: MODEL, apiKey: 'test', configuration }));
}

describe("a LangChain tool's output", () => {
  const documents = [new Document({ pageContent: 'Terms', metadata: { at: new Date(5) } })];
  const answer = (id, fields = {}) =>
    new ToolMessage({ content: 'ok', tool_call_id: id, ...fields });

  it.each([
    ['documents', (id) => answer(id, { artifact: documents })],
    ['fields of its own', (id) => answer(id, { id: 'mine', additional_kwargs: { seen: 1n } })],
    [
      'a command',
      (id) => new Command({ update: { documents, all: [answer(id), new HumanMessage('Hi')] } }),
    ],
  ])('is served exactly with %s, as the answer to the present call', async (_, outputFor) => {
    const world = newWorld();
    const execute = vi.fn((_args, { toolCall }) => outputFor(toolCall.id));
    async function attempt(id) {
      const rig = world.start();
      const [refund] = rigTools(rig, [tool(execute, { name: 'refund', schema })]);
      const call = { type: 'tool_call', id, name: 'refund', args: { orderId: 'A1' } };
      const output = await rig.run(TICKET, () => refund.invoke(call));
      return output.update ?? output;
    }
    await attempt('first');
    const expected = outputFor('second');
    expect(fieldsOf(await attempt('second'))).toEqual(fieldsOf(expected.update ?? expected));
    expect(execute).toHaveBeenCalledOnce();
  });

  /** With each class's name, and without what LangChain keeps for serializing. */
  function fieldsOf(value) {
    if (typeof value !== 'object' || value instanceof Date) return value;
    const fields = Object.entries(value).filter(([key]) => !key.startsWith('lc_'));
    return [
      value.constructor,
      Object.fromEntries(fields.map(([key, part]) => [key, fieldsOf(part)])),
    ];
  }

  it('leaves the next prompt as it was', async () => {
    const world = newWorld(refundModel());
    function attempt() {
      const rig = world.start();
      const refund = tool(
        (_args, { toolCall }) => new Command({ update: { messages: [answer(toolCall.id)] } }),
        { name: 'refund', schema },
      );
      const agent = createAgent({
        model: modelOf(rig, world.model),
        tools: rigTools(rig, [refund]),
      });
      return rig.run(TICKET, () => agent.invoke({ messages: ['Go'] }));
    }
    await attempt();
    expect((await attempt()).messages.at(-1).text).toBe('Done.');
    expect(world.model.requests).toHaveLength(2);
  });
});

describe('run.isResumed ? null : input', () => {
  const State = Annotation.Root({
    said: Annotation({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  });
  const goOn = (graph, run) => graph.invoke(run.isResumed ? null : { said: ['Go'] }, THREAD);
  const saved = (graph) => graph.getState(THREAD);

  function asking(rig, before = async () => {}) {
    return new StateGraph(State)
      .addNode('ask', async () => {
        await before();
        return { said: [await say(rig, 'a')] };
      })
      .addEdge('__start__', 'ask');
  }

  it.each(['run', 'recover'])('starts over with %s if there is no checkpoint yet', async (via) => {
    const world = newWorld();
    const clock = vi.fn(() => 1);
    await world.crash((rig, die) => rig.run(TICKET, (run) => run.step('now', clock).then(die)));
    const rig = world.start();
    const graph = asking(rig).compile({ checkpointer: new MemorySaver() });
    const work = (run) => run.step('now', clock).then(() => goOn(graph, run));
    if (via === 'run') await rig.run(TICKET, work);
    else expect(await rig.runs.recover(work)).toMatchObject([{ status: 'done' }]);
    expect((await saved(graph)).values.said).toEqual(['Go', 'a #0']);
    expect(clock).toHaveBeenCalledOnce();
  });

  it('does not give the input twice after a crash before the first call', async () => {
    const [world, checkpointer] = [newWorld(), new MemorySaver()];
    await world.crash((rig, die) =>
      rig.run(TICKET, (run) => goOn(asking(rig, die).compile({ checkpointer }), run)),
    );
    const rig = world.start();
    const graph = asking(rig).compile({ checkpointer });
    expect((await rig.run(TICKET, (run) => goOn(graph, run))).said).toEqual(['Go', 'a #0']);
  });

  it("gives no subgraph the reply to another one's equal call", async () => {
    const [world, checkpointer] = [newWorld(), new MemorySaver()];
    function graphFor(rig, beforeSecond = async () => {}) {
      const ask = async (before?) => ({
        said: (await asking(rig, before).compile().invoke({})).said,
      });
      return new StateGraph(State)
        .addNode('first', () => ask())
        .addNode('branch', ({ n }) => ask(n === 2 ? beforeSecond : undefined))
        .addNode('last', () => ask())
        .addEdge('__start__', 'first')
        .addConditionalEdges('first', () => [1, 2].map((n) => new Send('branch', { n })))
        .addEdge('branch', 'last')
        .compile({ checkpointer });
    }
    await world.crash((rig, die) => {
      const isSaved = async () => expect((await saved(graph)).values.said).toContain('a #1');
      const graph = graphFor(rig, () => vi.waitFor(isSaved, 10_000).then(die));
      return rig.run(TICKET, (run) => goOn(graph, run));
    });
    const rig = world.start();
    const { said } = await rig.run(TICKET, (run) => goOn(graphFor(rig), run));
    expect(said).toEqual(['Go', 'a #0', 'a #1', 'a #2', 'a #3']);
  });
});
