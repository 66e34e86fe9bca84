import { createRig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/mastra';
import { openai } from '@ai-sdk/openai';
import { Agent } from '@mastra/core/agent';
import type { RequestContext } from '@mastra/core/request-context';
import { createTool } from '@mastra/core/tools';
import { createWorkflow } from '@mastra/core/workflows';
import { tool } from 'ai';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

const rig = createRig<{ user: string }>();
const about = { id: 'support', name: 'Support', instructions: 'Help.' };
const inputSchema = z.object({ orderId: z.string() });

test('an agent takes every form of rigged model', () => {
  const model = rigModel(rig, 'openai/gpt-4o-mini', { fallbacks: [openai('gpt-4o')] });
  new Agent({ ...about, model }).generate('Hi', {
    structuredOutput: { schema: inputSchema, model },
  });
  new Agent({ ...about, model: [{ model }] });
  new Agent({ ...about, model: rigModel(rig, [{ model: openai('gpt-4o') }, { model }]) });
  new Agent({ ...about, model: rigModel(rig, { id: 'local/qwen', url: 'http://127.0.0.1' }) });
  new Agent({
    ...about,
    model: rigModel(rig, ({ requestContext }) =>
      requestContext.get('plan') === 'pro' ? 'openai/gpt-4o' : openai('gpt-4o-mini'),
    ),
  });
  type Request = { requestContext: RequestContext<{ plan: string }> };
  new Agent({
    ...about,
    requestContextSchema: z.object({ plan: z.string() }),
    model: rigModel(rig, async ({ requestContext }: Request) => openai(requestContext.get('plan'))),
  });
  // @ts-expect-error No option has this name.
  rigModel(rig, model, { retires: 1 });
});

test('tools, workflows and agents keep their types', () => {
  const model = rigModel(rig, openai('gpt-4o-mini'));
  const tools = {
    refund: createTool({
      id: 'refund',
      description: 'Refunds an order.',
      inputSchema,
      execute: async (_, context) => rig.gate.invocationOf(context).context?.user,
    }),
    lookUp: tool({ inputSchema, execute: async ({ orderId }) => orderId }),
  };
  const workflows = { pay: createWorkflow({ id: 'pay', inputSchema, outputSchema: inputSchema }) };
  const agents = { clerk: new Agent({ ...about, model }) };
  expectTypeOf(rigTools(rig, tools).refund).toEqualTypeOf(tools.refund);
  new Agent({
    ...about,
    model,
    tools: rigTools(rig, tools),
    workflows: rigTools(rig, workflows),
    agents: rigTools(rig, agents),
  });
});
