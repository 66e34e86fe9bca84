import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { handleResponse, type Rig } from '@agentrig/all';
import { type ScriptedModel, scriptedModel } from '@agentrig/providers/testing';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';

export const MODEL = 'gpt-4o-mini';
export const USAGE = { inputTokens: 1000, outputTokens: 100 };
export const CALL_USD = 0.00021;
export const ORDER = { type: 'object', properties: { orderId: { type: 'string' } } };
export const REFUND_CALL = { name: 'refund', arguments: { orderId: 'A1' } };

/** Calls `refund`, then answers. */
export function refundModel(): ScriptedModel {
  return scriptedModel(({ toolResults }) =>
    toolResults.length > 0
      ? { text: 'Done.', usage: USAGE }
      : { toolCalls: [REFUND_CALL], usage: USAGE },
  );
}

/** One model call through `rig.fetch`. A refusal of the rig's is thrown. */
export async function ask(rig: Pick<Rig, 'fetch'>, fields: object = {}): Promise<unknown> {
  const request = {
    model: MODEL,
    max_tokens: 100,
    messages: [{ role: 'user', content: 'Go' }],
    ...fields,
  };
  return clientFor(rig).chat.completions.create(request as OpenAI.ChatCompletionCreateParams);
}

/** The usual loop over a raw client. */
export async function runAgent(rig: Rig, prompt = 'Refund A1.'): Promise<string> {
  const messages: unknown[] = [{ role: 'user', content: prompt }];
  for (;;) {
    const turn = await handleResponse(
      rig.gate,
      await ask(rig, { messages, tools: rig.gate.specs('openai') }),
    );
    if (turn.done) return turn.text;
    messages.push(...turn.messages);
  }
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'agentrig-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function clientFor({ fetch }: Pick<Rig, 'fetch'>): OpenAI {
  return new OpenAI({ baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test', maxRetries: 0, fetch });
}
