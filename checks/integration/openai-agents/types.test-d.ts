import { createRig } from '@agentrig/all';
import { rigMcpTools, rigModel, rigTools } from '@agentrig/all/openai-agents';
import { Agent, type RunContext, run, tool, webSearchTool } from '@openai/agents';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

interface Session {
  readonly userId: string;
}

test('tools keep their types, and an agent its context and output', async () => {
  const rig = createRig<{ region: string }>();
  const refund = tool({
    name: 'refund',
    description: '',
    parameters: z.object({ cents: z.number() }),
    execute: (_args, context?: RunContext<Session>) => context?.context.userId,
  });
  expectTypeOf(rigTools(rig, [refund])).toEqualTypeOf<(typeof refund)[]>();

  const outputType = z.object({ cents: z.number() });
  const billing = new Agent<Session>({ name: 'Billing' });
  const agent = new Agent<Session, typeof outputType>({
    name: 'Support',
    model: rigModel(rig, 'gpt-5', {
      fallbacks: [rigModel(rig, 'gpt-4o')],
      output: { maxAttempts: 2 },
    }),
    tools: rigTools(rig, [refund, webSearchTool(), billing.asTool({})]),
    outputType,
  });
  new Agent<Session>({ name: 'Shop', tools: [...(await rigMcpTools(rig, [])), refund] });
  const { finalOutput } = await run(agent, 'Hi', { context: { userId: 'u1' } });
  expectTypeOf(finalOutput).toEqualTypeOf<{ cents: number } | undefined>();
});
