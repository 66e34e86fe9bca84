// The `installs` check compiles this on older versions of LangChain too.
import { AgenticGate, CostTracker, createRig, defineTool, memorySink, Tracer } from '@agentrig/all';
import { rigChatModel, rigMiddleware, rigTools } from '@agentrig/all/langchain';
import { costChatModel, costMiddleware } from '@agentrig/cost/langchain';
import { gateMiddleware, gateTools } from '@agentrig/gate/langchain';
import {
  fallbackChatModel,
  fallbackMiddleware,
  retryChatModel,
  retryMiddleware,
} from '@agentrig/retry/langchain';
import { repairChatModel, repairMiddleware } from '@agentrig/schema/langchain';
import { toLangChainTools } from '@agentrig/tools/langchain';
import { traceChatModel, traceMiddleware, traceTools } from '@agentrig/trace/langchain';
import { ChatAnthropic } from '@langchain/anthropic';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import type { AIMessageChunk } from '@langchain/core/messages';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, initChatModel, tool } from 'langchain';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const rig = createRig<{ user: string }>();
const gate = new AgenticGate<{ user: string }>();
const tracker = new CostTracker();
const tracer = new Tracer(memorySink());
const gpt = new ChatOpenAI({ model: 'gpt-4o-mini' });
const claude = new ChatAnthropic({ model: 'claude-haiku-4-5' });
const receipt = z.object({ cents: z.number() });
const refund = tool(({ cents }) => cents > 0, { name: 'refund', schema: receipt });
const echo = tool((text: string) => text, { name: 'echo' });

test('a wrapped model is a chat model with the call options of the first', async () => {
  const model = rigChatModel(rig, gpt, { fallbacks: [claude, rigChatModel(rig, claude)] });
  expectTypeOf(model).toExtend<BaseChatModel>();
  expectTypeOf(
    await model.bindTools([refund], { parallel_tool_calls: false }).invoke('Hi'),
  ).toEqualTypeOf<AIMessageChunk>();
  expectTypeOf(await model.withStructuredOutput(receipt).invoke('Hi')).toEqualTypeOf<{
    cents: number;
  }>();
  expectTypeOf(
    (await model.withStructuredOutput(receipt, { includeRaw: true }).invoke('Hi')).parsed,
  ).toEqualTypeOf<{ cents: number }>();
  for await (const chunk of await model.stream('Hi', { seed: 1 }))
    expectTypeOf(chunk).toEqualTypeOf<AIMessageChunk>();
  // @ts-expect-error: a seed is a number
  await model.invoke('Hi', { seed: 'one' });
});

test('any chat model can be wrapped, in any order', async () => {
  const model = repairChatModel(
    fallbackChatModel([
      retryChatModel(costChatModel(tracker, traceChatModel(tracer, claude))),
      gpt,
    ]),
  );
  createAgent({ model, tools: [refund] });
  rigChatModel(rig, gpt.bindTools([refund]));
  rigChatModel(rig, await initChatModel('openai:gpt-4o-mini'));
  // @ts-expect-error: a tool is no model
  rigChatModel(rig, refund);
});

test('tools keep their types', () => {
  expectTypeOf(rigTools(rig, [refund, echo])).toEqualTypeOf<[typeof refund, typeof echo]>();
  expectTypeOf(gateTools(gate, [refund])).toEqualTypeOf<[typeof refund]>();
  expectTypeOf(traceTools(tracer, [refund])).toEqualTypeOf<[typeof refund]>();
  const list = [refund, echo];
  expectTypeOf(rigTools(rig, list)).toEqualTypeOf<typeof list>();
  new ToolNode(rigTools(rig, [refund, echo]));
  // @ts-expect-error: the gate's context has a user
  gateTools(gate, [refund], { context: 5 });
  // @ts-expect-error: also when it is read from the config
  gateTools(gate, [refund], () => ({ context: 5 }));
});

test('our tools fit where theirs do', () => {
  const own = defineTool({ name: 'refund', schema: receipt, execute: ({ cents }) => cents });
  new ToolNode(toLangChainTools([own]));
  gpt.bindTools(toLangChainTools(gate));
  createAgent({ model: gpt, tools: rigTools(rig, toLangChainTools(rig.gate)) });
});

test("middleware leaves an agent's types as they are", async () => {
  const options = {
    model: gpt,
    tools: [refund],
    responseFormat: receipt,
    contextSchema: z.object({ user: z.string() }),
  };
  const agent = createAgent({
    ...options,
    middleware: [
      repairMiddleware(),
      fallbackMiddleware([claude]),
      retryMiddleware(),
      costMiddleware(tracker),
      traceMiddleware(tracer),
      gateMiddleware(gate),
      rigMiddleware(rig),
    ],
  });
  const result = await agent.invoke({ messages: ['Hi'] }, { context: { user: 'ada' } });
  expectTypeOf(result.structuredResponse).toEqualTypeOf<{ cents: number }>();
  expectTypeOf(result).not.toHaveProperty('anythingElse');
  // @ts-expect-error: the context is still checked
  await agent.invoke({ messages: ['Hi'] }, { context: { user: 5 } });
});

test('middleware must be called', () => {
  // @ts-expect-error It is the function that makes middleware.
  createAgent({ model: gpt, middleware: [rigMiddleware] });
  // @ts-expect-error So is this.
  createAgent({ model: gpt, middleware: [retryMiddleware] });
});
