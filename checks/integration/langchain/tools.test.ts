import { AgenticGate } from '@agentrig/gate';
import { gateMiddleware } from '@agentrig/gate/langchain';
import { defineTool, ToolCallError, type ToolInvocation, ToolRegistry } from '@agentrig/tools';
import { toLangChainTools } from '@agentrig/tools/langchain';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { createAgent } from 'langchain';
import { expect, test } from 'vitest';
import { z } from 'zod';
import {
  ANSWER,
  CALL_REFUND,
  CUT_OFF,
  FORMATS,
  question,
  REFUND,
  refundSchema,
  scripted,
  textOf,
  toolGraph,
} from './apps.test-support.js';

const call = (args: object) => ({ toolCalls: [{ name: 'refund', arguments: args }] });

function ownTool(fields: object = {}) {
  const runs: [unknown, ToolInvocation][] = [];
  const refund = defineTool({
    name: 'refund',
    description: 'Refunds an order.',
    schema: refundSchema.refine(({ amount }) => amount > 0, 'nothing to refund'),
    execute(args, invocation) {
      runs.push([args, invocation]);
      return { cents: 10n };
    },
    ...fields,
  });
  return { refund, runs };
}

test.each(FORMATS)(
  'our tools run in a %s graph, and say what is wrong with a call',
  async (format) => {
    const { refund, runs } = ownTool();
    const tools = toLangChainTools([refund]);
    const { model, requests } = scripted(format, [
      call({ ...REFUND, amount: 'lots' }),
      CUT_OFF,
      CALL_REFUND,
      ANSWER,
    ]);
    expect(await textOf(toolGraph(model.bindTools(tools), tools), 'messages')).toBe(ANSWER);
    expect(JSON.stringify(requests[0]?.body.tools)).toContain('orderId');
    expect(requests[3]?.toolResults).toEqual([
      expect.stringContaining('$.amount'),
      expect.stringContaining('cut off'),
      '{"cents":"10"}',
    ]);
    expect(runs.map(([args]) => args)).toEqual([REFUND]);
  },
);

test("a tool gets the graph's thread and context, and its own alignment", async () => {
  const { refund, runs } = ownTool({ align: true });
  const { model } = scripted('openai', [call({ ...REFUND, amount: '2500' }), ANSWER]);
  const agent = createAgent({
    model,
    tools: toLangChainTools([refund]),
    contextSchema: z.object({ user: z.string() }),
  });
  await agent.invoke(question(), { context: { user: 'ada' }, configurable: { thread_id: 'one' } });
  expect(runs).toMatchObject([[REFUND, { scope: 'one', context: { user: 'ada' } }]]);
});

test("a registry's mask applies, and a program gets the value or an error", async () => {
  const [refund] = toLangChainTools(
    new ToolRegistry([ownTool().refund], { maskError: () => 'Hidden.' }),
  );
  expect(
    await refund?.invoke({ type: 'tool_call', id: '1', name: 'refund', args: {} }),
  ).toMatchObject({ status: 'error', content: '{"error":"Hidden."}' });
  expect(await refund?.invoke(REFUND)).toEqual({ cents: 10n });
  await expect(refund?.invoke({})).rejects.toThrow(ToolCallError);
});

test('behind a gate, a refinement does not lock the key, and the tool gets it', async () => {
  const { refund, runs } = ownTool();
  const gate = new AgenticGate({ tools: { refund: { once: (args) => args.orderId } } });
  const { model } = scripted('openai', [call({ ...REFUND, amount: 0 }), CALL_REFUND, ANSWER]);
  const middleware = [gateMiddleware(gate, { tenant: 'acme' })];
  await createAgent({ model, tools: toLangChainTools([refund]), middleware }).invoke(question());
  expect(runs).toMatchObject([[REFUND, { idempotencyKey: 'A1', tenant: 'acme' }]]);
});

test("a gate's own tools pass through it once, and can interrupt", async () => {
  const { refund, runs } = ownTool();
  const gate = new AgenticGate().registerTool({
    ...refund,
    once: ({ orderId }) => orderId,
    approve: () => interrupt('Sure?'),
  });
  const { model } = scripted('openai', [CALL_REFUND, CALL_REFUND, ANSWER]);
  const agent = createAgent({
    model,
    tools: toLangChainTools(gate),
    middleware: [gateMiddleware(gate)],
    checkpointer: new MemorySaver(),
  });
  const config = { configurable: { thread_id: 'one' } };
  expect((await agent.invoke(question(), config)).__interrupt__).toHaveLength(1);
  expect((await agent.invoke(new Command({ resume: true }), config)).messages.at(-1)?.text).toBe(
    ANSWER,
  );
  expect(runs).toHaveLength(1);
});
