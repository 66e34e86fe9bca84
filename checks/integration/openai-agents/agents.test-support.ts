import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRig, type Rig, type RigEvent, type RigOptions } from '@agentrig/all';
import { hasNode22 } from '@agentrig/internal/testing/node-version';
import { type Script, scriptedModel } from '@agentrig/providers/testing';
import type { Agent, Model, RunState } from '@openai/agents';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';

async function load() {
  await import('./no-exporter.js');
  return {
    ...(await import('@openai/agents')),
    ...(await import('@openai/agents/testing')),
    ...(await import('@agentrig/all/openai-agents')),
  };
}

/** The SDK and its bindings. On Node 20 it is empty, and the tests are skipped. */
export const sdk = (hasNode22 ? await load() : {}) as Awaited<ReturnType<typeof load>>;

export type Api = 'responses' | 'chat';

export const EACH_WAY = (['responses', 'chat'] as const).flatMap((api) =>
  [false, true].map((stream) => ({ api, stream })),
);

export function modelOn(api: Api, fetch: typeof globalThis.fetch, name = 'gpt-4o-mini'): Model {
  const client = new OpenAI({ baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch });
  return api === 'chat'
    ? new sdk.OpenAIChatCompletionsModel(client, name)
    : new sdk.OpenAIResponsesModel(client, name);
}

/** A rig that records into `folder`, and a model behind it that plays `script`. */
export function setUp(script: Script, options: RigOptions = {}, api: Api = 'responses') {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-agents-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const events: RigEvent[] = [];
  const rig: Rig = createRig({
    retry: { baseDelayMs: 1 },
    trace: folder,
    record: true,
    onEvent: (event) => events.push(event),
    ...options,
  });
  const fetch = scriptedModel(script);
  const model = sdk.rigModel(rig, modelOn(api, fetch));
  const recording = (id: string): string => join(folder, `${id}.jsonl`);
  return { rig, model, fetch, events, recording };
}

/** Runs the agent to its end, whole or streamed. */
export async function finish(
  agent: object,
  input: string | RunState<unknown, Agent> = 'Refund order A1.',
  options: { stream?: boolean; previousResponseId?: string; conversationId?: string } = {},
) {
  if (!options.stream) return sdk.run(agent as Agent, input, { ...options, stream: false });
  const result = await sdk.run(agent as Agent, input, { ...options, stream: true });
  await result.completed;
  return result;
}

export function calling(name: string, args: object | string = {}) {
  return { toolCalls: [{ name, arguments: args }] };
}
