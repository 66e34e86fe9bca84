// A support agent on Mastra, with a scripted model. Only Node 22 and later can load this file.
import './offline.js';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig, type RigEvent, type RigOptions } from '@agentrig/all';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import { Agent, type AgentConfig } from '@mastra/core/agent';
import { Mastra } from '@mastra/core/mastra';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export { rigModel, rigTools } from '@agentrig/all/mastra';
export { MockMemory } from '@mastra/core/memory';
export { RequestContext } from '@mastra/core/request-context';
export { createTool } from '@mastra/core/tools';
export { createStep, createWorkflow } from '@mastra/core/workflows';

export type Mode = 'generate' | 'stream';

/** A rig that records, and refunds each order once. */
export function setUp(script: Script, options: RigOptions = {}) {
  const trace = mkdtempSync(join(tmpdir(), 'agentrig-mastra-'));
  onTestFinished(() => rmSync(trace, { recursive: true, force: true }));
  const fetch = scriptedModel(script);
  const events: RigEvent[] = [];
  const rig = createRig({
    trace,
    record: true,
    retry: { maxAttempts: 3, baseDelayMs: 1 },
    onEvent: (event) => events.push(event),
    ...options,
    gate: { tools: { refund: { once: (args) => args.orderId } }, ...options.gate },
  });
  const openai = createOpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch });
  return {
    rig,
    events,
    openai,
    fetch,
    model: openai.chat('gpt-4o-mini'),
    requests: fetch.requests,
    /** Runs `work`, then replays it. */
    async twice<Result>(work: () => Promise<Result>): Promise<Result[]> {
      const live = await rig.run({ id: 'ticket' }, work);
      return [live, await rig.replay(join(trace, 'ticket.jsonl'), work)];
    },
  };
}

export function agentOf(fields: object): Agent {
  const config: object = { id: 'support', name: 'Support', instructions: 'Help.', ...fields };
  const agent = new Agent(config as AgentConfig);
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  return agent;
}

/** The whole output of either kind of call. */
export async function ask(agent: Agent, mode: Mode, options: object = {}) {
  if (mode === 'generate') return agent.generate('Refund A1.', options);
  const output = await (await agent.stream('Refund A1.', options)).getFullOutput();
  if (output.error) throw output.error;
  return output;
}

export const refundSchema = z.object({ orderId: z.string() });

/** A tool, and the orders that it has paid. */
export function refunding(result: unknown = { refundId: 're_1' }, fields: object = {}) {
  const paid: string[] = [];
  const refund = createTool({
    id: 'refund',
    description: 'Refunds an order.',
    inputSchema: refundSchema,
    async execute({ orderId }) {
      paid.push(orderId);
      return result;
    },
    ...fields,
  });
  return { refund, paid };
}
