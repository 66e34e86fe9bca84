// One agent on two stacks: alone, in a durable run, and on each stack's usual engine.
import { createRig, type Rig } from '@agentrig/all';
import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { rigMiddleware } from '@agentrig/all/langchain';
import { postgresState } from '@agentrig/all/sql';
import { createOpenAI } from '@ai-sdk/openai';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { durableCalls } from '@dbos-inc/vercel-ai';
import { tool as langchainTool } from '@langchain/core/tools';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ChatOpenAI } from '@langchain/openai';
import { generateText, type LanguageModel, type ToolSet, tool, wrapLanguageModel } from 'ai';
import { type CreateAgentParams, createAgent } from 'langchain';
import type { Pool } from 'pg';
import { z } from 'zod';
import { MODEL, TOOL_NAME } from '../real-size/task.js';

/** What an agent talks to. */
export interface World {
  readonly fetch: typeof fetch;
  readPage(args: { page: number }): Promise<string | undefined>;
}

/** Runs the agent under an id, and resolves to its answer. */
export type Agent = (id: string) => Promise<string | undefined>;

/** Sets an agent up. Its tables go into `schema`, which is the pool's search path. */
type Contender = (world: World, pool: Pool, schema: string) => Promise<Agent>;

const CONNECTION = { baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test' };
const PROMPT = 'Read every page.';
const MAX_TOKENS = 1000;
const description = 'Reads one page.';
const inputSchema = z.object({ page: z.number() });

export const CONTENDERS = {
  'AI SDK alone': async (world) => aiSdk(modelOf(world), toolsOf(world.readPage)),

  'AI SDK with agentrig': async (world, pool) =>
    durably(pool, (rig) =>
      aiSdk(rigModel(rig, modelOf(world)), rigTools(rig, toolsOf(world.readPage))),
    ),

  async 'AI SDK with DBOS'(world, pool, schema) {
    const agent = aiSdk(
      wrapLanguageModel({ model: modelOf(world), middleware: durableCalls() }),
      toolsOf((args) => DBOS.runStep(() => world.readPage(args), { name: TOOL_NAME })),
    );
    const workflow = DBOS.registerWorkflow(agent, { name: 'agent' });
    DBOS.setConfig({
      name: 'bench',
      systemDatabasePool: pool,
      systemDatabaseSchemaName: schema,
      runAdminServer: false,
      enableOTLP: false,
      logLevel: 'error',
    });
    await DBOS.launch();
    return (id) => DBOS.withNextWorkflowID(id, () => workflow(id));
  },

  'createAgent alone': async (world) => langchain(world, {}),

  'createAgent with agentrig': async (world, pool) =>
    durably(pool, (rig) => langchain(world, { middleware: [rigMiddleware(rig)] })),

  async 'createAgent with PostgresSaver'(world, pool, schema) {
    const checkpointer = new PostgresSaver(pool, undefined, { schema });
    await checkpointer.setup();
    return langchain(world, { checkpointer });
  },
} satisfies Record<string, Contender>;

export type ContenderName = keyof typeof CONTENDERS;

/** The rig has its defaults, so the loop guard and the breaker are in PostgreSQL too. */
function durably(pool: Pool, agentOn: (rig: Rig) => Agent): Agent {
  const rig = createRig({ state: postgresState(pool) });
  const agent = agentOn(rig);
  return (id) => rig.run({ id, durable: true, budgetUsd: 1000 }, () => agent(id));
}

function modelOf({ fetch }: World) {
  return createOpenAI({ ...CONNECTION, fetch }).chat(MODEL);
}

function toolsOf(execute: World['readPage']): ToolSet {
  return { [TOOL_NAME]: tool({ description, inputSchema, execute }) };
}

function aiSdk(model: LanguageModel, tools: ToolSet): Agent {
  const call = { model, tools, prompt: PROMPT, maxOutputTokens: MAX_TOKENS, stopWhen: () => false };
  return async () => (await generateText(call)).text;
}

function langchain(
  { fetch, readPage }: World,
  extras: Pick<CreateAgentParams, 'middleware' | 'checkpointer'>,
): Agent {
  const { apiKey, baseURL } = CONNECTION;
  const configuration = { baseURL, fetch };
  const agent = createAgent({
    model: new ChatOpenAI({ model: MODEL, maxTokens: MAX_TOKENS, apiKey, configuration }),
    tools: [langchainTool(readPage, { name: TOOL_NAME, description, schema: inputSchema })],
    ...extras,
  });
  return async (id) => {
    const input = { messages: [{ role: 'user', content: PROMPT }] };
    const config = { recursionLimit: 10_000, configurable: { thread_id: id } };
    return (await agent.invoke(input, config)).messages.at(-1)?.text;
  };
}
