import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { AgenticGate } from '@agentrig/gate';
import { gateTools } from '@agentrig/gate/langchain';
import { AIMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Command,
  entrypoint,
  getConfig,
  interrupt,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { checkpointers } from './checkpointers.test-support.js';

const schema = z.object({ order: z.string() });
const callOf = (order, id = order, name = 'charge') => ({
  type: 'tool_call',
  id,
  name,
  args: { order },
});
const turnOf = (...tool_calls) => ({
  messages: [new AIMessage({ id: 'turn', content: '', tool_calls })],
});
const threadOf = () => ({ configurable: { thread_id: crypto.randomUUID() } });

function shop(policy) {
  const paid = [];
  const approve = ({ order }) => interrupt(order);
  const gate = new AgenticGate({
    tools: { charge: { once: ({ order }) => order, approve, ...policy } },
  });
  const pay = tool(({ order }) => `Payment ${paid.push(order)}`, { name: 'charge', schema });
  return { paid, charge: gateTools(gate, [pay])[0] };
}

describe.each(checkpointers())('on %s', (_, checkpointer) => {
  const graphOf = (node, options) =>
    new StateGraph(MessagesAnnotation)
      .addNode('tools', node, options)
      .addEdge(START, 'tools')
      .compile({ checkpointer });

  describe.each([{ byId: false }, { byId: true }])('resuming, %o', ({ byId }) => {
    /** Says yes to each question that starts with "yes", and gives the questions. */
    async function answerAll(graph, input, config = threadOf()) {
      const asked = [];
      let state = await graph.invoke(input, config);
      while (state?.__interrupt__?.length && asked.length < 10) {
        const [{ id, value }] = state.__interrupt__;
        asked.push(value);
        const answer = { approved: value.startsWith('yes') };
        state = await graph.invoke(
          new Command({ resume: byId ? { [id]: answer } : answer }),
          config,
        );
      }
      return asked.sort();
    }

    test('a node that is retried keeps each answer with its call', async () => {
      const { paid, charge } = shop();
      let failures = 1;
      async function node(state, config) {
        const update = await new ToolNode([charge]).invoke(state, config);
        if (failures-- > 0) throw new Error('Try again');
        return update;
      }
      const retryPolicy = { initialInterval: 1, jitter: false, logWarning: false };
      const graph = graphOf(node, { retryPolicy });
      expect(await answerAll(graph, turnOf(callOf('yes1'), callOf('no2')))).toEqual([
        'no2',
        'yes1',
      ]);
      expect(paid).toEqual(['yes1']);
    });

    test.each([
      { order: 'no1', other: 'yes2', isSlow: false },
      { order: 'no1', other: 'yes2', isSlow: true },
      { order: 'yes1', other: 'no2', isSlow: false },
      { order: 'yes1', other: 'no2', isSlow: true },
    ])('an unguarded tool may ask beside a guarded one, %o', async ({ order, other, isSlow }) => {
      const { paid, charge } = shop();
      const heard = new Set();
      let runs = 0;
      async function ask(args) {
        if (isSlow && runs++ > 0) await sleep(20);
        heard.add(interrupt(args.order).approved);
        return 'Asked';
      }
      const graph = graphOf(new ToolNode([charge, tool(ask, { name: 'ask', schema })]));
      const asked = await answerAll(graph, turnOf(callOf(order), callOf(other, other, 'ask')));
      expect(asked.length).toBeLessThan(4);
      expect(paid).toEqual(order === 'yes1' ? [order] : []);
      expect([...heard]).toEqual([other === 'yes2']);
    });

    test.each([
      // As when the process exits as soon as the graph has paused.
      ['lost', (write, runs) => runs > 1 && write()],
      ['slow', (write, runs) => (runs > 1 ? sleep(100).then(write) : write())],
    ])("a call does not take an unguarded tool's answer when its note is %s", async (_, note) => {
      const { paid, charge } = shop();
      const putWrites = checkpointer.putWrites.bind(checkpointer);
      let runs = 0;
      const spy = vi.spyOn(checkpointer, 'putWrites').mockImplementation(async (...args) => {
        const isNote = args[1].some(([channel]) => channel.startsWith('agentrig:'));
        await (isNote ? note(() => putWrites(...args), runs) : putWrites(...args));
      });
      onTestFinished(() => spy.mockRestore());
      async function ask({ order }) {
        if (runs++ > 0) await sleep(50);
        return interrupt(order);
      }
      const graph = graphOf(new ToolNode([tool(ask, { name: 'ask', schema }), charge]));
      const asked = await answerAll(graph, turnOf(callOf('yes1', 'yes1', 'ask'), callOf('no2')));
      expect(asked).toContain('no2');
      expect(paid).toEqual([]);
    });

    test.each([
      [['yes1'], ['yes1']],
      [['yes1', 'no2'], ['yes1']],
      [['no1', 'yes2'], ['yes2']],
    ])(
      'a thread that paused on %o before it was guarded is asked nothing twice',
      async (orders, due) => {
        const { paid, charge } = shop();
        const unguarded = tool(({ order }) => interrupt(order), { name: 'charge', schema });
        const config = threadOf();
        const turn = turnOf(...orders.map((order) => callOf(order)));
        const { __interrupt__ } = await graphOf(new ToolNode([unguarded])).invoke(turn, config);
        const [{ id, value }] = __interrupt__;
        const answer = { approved: value.startsWith('yes') };
        const resume = new Command({ resume: byId ? { [id]: answer } : answer });
        const asked = await answerAll(graphOf(new ToolNode([charge])), resume, config);
        expect([value, ...asked]).toEqual(orders);
        expect(paid).toEqual(due);
      },
    );

    test.each([
      ['no id', (order) => ({ order })],
      ['a new id on each run', (order) => callOf(order, crypto.randomUUID())],
      ['the same id', (order) => callOf(order, 'call')],
    ])('a node may make calls with %s', async (_, inputOf) => {
      const { paid, charge } = shop();
      const graph = graphOf(async () => {
        for (const order of ['yes1', 'no2', 'yes3']) {
          await charge.invoke(inputOf(order)).catch((error) => {
            if (error.name !== 'ToolCallError') throw error;
          });
        }
        return {};
      });
      expect(await answerAll(graph, turnOf())).toEqual(['no2', 'yes1', 'yes3']);
      expect(paid).toEqual(['yes1', 'yes3']);
    });

    test.each([
      ['only keys of its own', () => ({ tenant: 'acme' })],
      ["the graph's public keys", ({ thread_id, checkpoint_ns }) => ({ thread_id, checkpoint_ns })],
      ['another thread', (keys) => ({ ...keys, thread_id: 'billing' })],
    ])('a node may give each call a `configurable` with %s', async (_, change) => {
      const { paid, charge } = shop();
      const graph = graphOf(async (_state, { configurable }) => {
        for (const order of ['yes1', 'no2']) {
          await charge.invoke(callOf(order), { configurable: change(configurable) });
        }
        return {};
      });
      expect(await answerAll(graph, turnOf())).toEqual(['no2', 'yes1']);
      expect(paid).toEqual(['yes1']);
    });

    test("in a functional task, a call does not take an unguarded tool's answer", async () => {
      // The entrypoint pauses on its task's interrupt too, and their writes may come in any order.
      const getTuple = checkpointer.getTuple.bind(checkpointer);
      const spy = vi.spyOn(checkpointer, 'getTuple').mockImplementation(async (config) => {
        const saved = await getTuple(config);
        const isOwn = ([task]) => task === taskId;
        saved?.pendingWrites.sort((a, b) => isOwn(a) - isOwn(b));
        return saved;
      });
      onTestFinished(() => spy.mockRestore());
      let [runs, taskId] = [0];
      const events = new EventEmitter();
      function approve({ order }) {
        // By then the call has noted a position, which the other tool's answer is about to take.
        if (runs === 2) setImmediate(() => events.emit('asked'));
        return interrupt(order);
      }
      const { paid, charge } = shop({ approve });
      const both = task('both', async () => {
        taskId = getConfig().configurable.__pregel_task_id;
        runs++;
        const charging = charge.invoke(callOf('no2')).catch((error) => error);
        await (runs === 2 ? once(events, 'asked') : charging);
        interrupt('yes1');
        const result = await charging;
        if (result instanceof Error) throw result;
        return {};
      });
      const flow = entrypoint({ name: 'flow', checkpointer }, () => both());
      expect(await answerAll(flow, {})).toEqual(['no2', 'yes1']);
      expect(paid).toEqual([]);
    });

    test("a finished call's answer is kept while the node asks on", async () => {
      const { paid, charge } = shop();
      const graph = graphOf(async () => {
        interrupt('no, before');
        await charge.invoke(callOf('yes1'));
        interrupt('no, after');
        interrupt('no, at last');
        return {};
      });
      expect(await answerAll(graph, turnOf())).toHaveLength(4);
      expect(paid).toEqual(['yes1']);
    });

    test('a call may ask twice, through two gates', async () => {
      const { paid, charge } = shop({ approve: ({ order }) => interrupt(`${order}, inner`) });
      const outer = new AgenticGate({
        tools: { charge: { approve: ({ order }) => interrupt(`yes, ${order}`) } },
      });
      const graph = graphOf(new ToolNode(gateTools(outer, [charge])));
      expect(await answerAll(graph, turnOf(callOf('yes1'), callOf('no2')))).toHaveLength(4);
      expect(paid).toEqual(['yes1']);
    });

    test.each(['entrypoint', 'task'])('calls may be made in a functional %s', async (place) => {
      const { paid, charge } = shop();
      async function chargeAll() {
        for (const order of ['yes1', 'no2']) await charge.invoke(callOf(order));
        return {};
      }
      const work = place === 'task' ? task('charge', chargeAll) : chargeAll;
      const flow = entrypoint({ name: 'flow', checkpointer }, () => work());
      expect(await answerAll(flow, {})).toEqual(['no2', 'yes1']);
      expect(paid).toEqual(['yes1']);
    });
  });

  const [yes, no] = [true, false].map((approved) => new Command({ resume: { approved } }));

  test('the answer after an edit goes to the call that was waiting', async () => {
    const { paid, charge } = shop();
    const [graph, config] = [graphOf(new ToolNode([charge])), threadOf()];
    await graph.invoke(turnOf(callOf('no1'), callOf('yes2')), config);
    await graph.invoke(no, config);
    await graph.updateState(config, turnOf(callOf('no1'), callOf('edited', 'yes2')), START);
    await graph.invoke(yes, config);
    await graph.invoke(no, config);
    expect(paid).toEqual(['edited']);
  });

  test.each(['graph', 'subgraph'])(
    'a run of a %s with no answer does not reuse the last',
    async (place) => {
      const { paid, charge } = shop();
      const node = new ToolNode([charge]);
      const inner = new StateGraph(MessagesAnnotation)
        .addNode('inner', node)
        .addEdge(START, 'inner');
      const [graph, config] = [graphOf(place === 'graph' ? node : inner.compile()), threadOf()];
      await graph.invoke(turnOf(callOf('yes1'), callOf('no2')), config);
      await graph.invoke(null, config);
      await graph.invoke(yes, config);
      const { __interrupt__ } = await graph.invoke(null, config);
      expect(paid).toEqual(['yes1']);
      expect(__interrupt__).toMatchObject([{ value: 'no2' }]);
      await graph.invoke(yes, config);
      expect(paid).toEqual(['yes1', 'no2']);
    },
  );

  test('no answer is handed out if the checkpoint cannot be found', async () => {
    const { paid, charge } = shop();
    const graph = graphOf(async (_state, { configurable }) => {
      const config = { configurable: { ...configurable, checkpoint_map: { '': 'lost' } } };
      for (const order of ['yes1', 'no2']) await charge.invoke(callOf(order), config);
      return {};
    });
    const config = threadOf();
    await graph.invoke(turnOf(), config);
    await graph.invoke(yes, config);
    await graph.invoke(no, config);
    expect(paid).toEqual([]);
  });

  test('calls that were sent apart are answered together, by id', async () => {
    const { paid, charge } = shop();
    const config = threadOf();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('tools', new ToolNode([charge]))
      .addConditionalEdges(START, () =>
        ['no1', 'yes2'].map((order) => new Send('tools', turnOf(callOf(order)))),
      )
      .compile({ checkpointer });
    const { __interrupt__ } = await graph.invoke(turnOf(), config);
    const resume = Object.fromEntries(__interrupt__.map(({ id, value }) => [id, value === 'yes2']));
    expect(await graph.invoke(new Command({ resume }), config)).not.toHaveProperty('__interrupt__');
    expect(paid).toEqual(['yes2']);
  });
});
