// The `installs` check compiles this on older versions of `ai` too.
import {
  AgenticGate,
  CostTracker,
  createRig,
  defineTool,
  ToolRegistry,
  Tracer,
} from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { costMiddleware } from '@agentrig/cost/ai-sdk';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { fallbackMiddleware, retryMiddleware } from '@agentrig/retry/ai-sdk';
import { repairMiddleware } from '@agentrig/schema/ai-sdk';
import { toAiSdkTools } from '@agentrig/tools/ai-sdk';
import { traceMiddleware, traceTools } from '@agentrig/trace/ai-sdk';
import { openai } from '@ai-sdk/openai';
import type { LanguageModelV2, LanguageModelV3 } from '@ai-sdk/provider';
import { generateText, Output, streamText, ToolLoopAgent, tool, wrapLanguageModel } from 'ai';
import { expectTypeOf, it } from 'vitest';
import { z } from 'zod';

declare const older: [LanguageModelV2, LanguageModelV3];
const rig = createRig<{ user: string }>();
const tracer = new Tracer([]);
const schema = z.object({ orderId: z.string() });
const model = rigModel(rig, openai('gpt-4o-mini'), { fallbacks: [...older, 'openai/gpt-4o'] });
const refund = tool({ inputSchema: schema, execute: async () => ({ cents: 1 }) });
const tools = {
  refund,
  confirm: tool({ inputSchema: schema, outputSchema: z.boolean() }),
};

it('keeps the types of tools', async () => {
  expectTypeOf(rigTools(rig, tools)).toEqualTypeOf(tools);
  expectTypeOf(gateTools(new AgenticGate(), tools)).toEqualTypeOf(tools);
  expectTypeOf(traceTools(tracer, tools)).toEqualTypeOf(tools);
  const result = await generateText({
    model,
    tools: rigTools(rig, { refund }),
    prompt: '',
    output: Output.object({ schema }),
  });
  expectTypeOf(result.staticToolResults[0]?.output).toEqualTypeOf<{ cents: number } | undefined>();
  expectTypeOf(result.output).toEqualTypeOf<{ orderId: string }>();
});

it("demands the context that a gate's policies need", () => {
  const gate = new AgenticGate<{ user: string }>();
  gateTools(gate, tools, { context: { user: 'u1' } });
  // @ts-expect-error
  gateTools(gate, tools);
});

it('needs no cast', () => {
  const middleware = [
    repairMiddleware(),
    fallbackMiddleware(older),
    retryMiddleware(),
    costMiddleware(new CostTracker()),
    traceMiddleware(tracer),
  ];
  const ours = defineTool({ name: 'lookup', schema, execute: ({ orderId }) => orderId });
  streamText({
    model: wrapLanguageModel({ model, middleware }),
    tools: toAiSdkTools([ours]),
    prompt: '',
  });
  new ToolLoopAgent({
    model,
    tools: rigTools(rig, { refund, ...toAiSdkTools(new ToolRegistry([ours])) }),
  });
  new ToolLoopAgent({ model, tools: toAiSdkTools(rig.gate) });
});
