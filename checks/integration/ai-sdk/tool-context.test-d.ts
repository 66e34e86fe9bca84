// Apart from types.test-d.ts, since a tool has a context of its own only from ai 7.
import { AgenticGate, createRig, Tracer } from '@agentrig/all';
import { rigTools } from '@agentrig/all/ai-sdk';
import { gateTools } from '@agentrig/gate/ai-sdk';
import { traceTools } from '@agentrig/trace/ai-sdk';
import { tool } from 'ai';
import { expectTypeOf, it } from 'vitest';
import { z } from 'zod';

const tools = {
  mine: tool({
    inputSchema: z.object({ orderId: z.string() }),
    contextSchema: z.object({ key: z.string() }),
    execute: () => 1,
  }),
};

it("keeps the type of a tool's context", () => {
  expectTypeOf(rigTools(createRig<{ user: string }>(), tools)).toEqualTypeOf(tools);
  expectTypeOf(gateTools(new AgenticGate(), tools)).toEqualTypeOf(tools);
  expectTypeOf(traceTools(new Tracer([]), tools)).toEqualTypeOf(tools);
});
