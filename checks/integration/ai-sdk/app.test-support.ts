import {
  type Script,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from '@agentrig/providers/testing';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import type { LanguageModelV4 } from '@ai-sdk/provider';
import {
  generateText,
  isStepCount,
  type LanguageModelMiddleware,
  streamText,
  tool,
  wrapLanguageModel,
} from 'ai';
import { vi } from 'vitest';
import { z } from 'zod';

export const FORMATS = ['chat', 'responses', 'anthropic'] as const;
export type Format = (typeof FORMATS)[number];

export const ANSWER = 'Refund issued for order A1.';
export const REFUND = { orderId: 'A1', amount: 2500 };
export const CALL = { name: 'refund', arguments: REFUND };
export const CALL_REFUND: ScriptedReply = { toolCalls: [CALL] };
export const refundSchema = z.object({ orderId: z.string(), amount: z.number() });

/** The settings of an ordinary agent. `onError` only keeps the SDK from logging. */
export const AGENT = {
  prompt: 'Refund A1.',
  stopWhen: isStepCount(10),
  maxOutputTokens: 1000,
  onError() {},
};
export const NO_WAIT = { baseDelayMs: 0 };

export function modelOn(fetch: typeof globalThis.fetch, format: Format = 'chat'): LanguageModelV4 {
  const settings = { baseURL: 'http://127.0.0.1/v1', apiKey: 'test', fetch };
  if (format === 'anthropic') return createAnthropic(settings)('claude-sonnet-4-5');
  return createOpenAI(settings)[format]('gpt-4o-mini');
}

/** A real provider that is answered by a script, with this middleware around it. */
export function scripted(
  script: Script,
  middleware: LanguageModelMiddleware | LanguageModelMiddleware[] = [],
  format?: Format,
): { model: LanguageModelV4; requests: ScriptedModel['requests'] } {
  const fetch = scriptedModel(script);
  return {
    model: wrapLanguageModel({ model: modelOn(fetch, format), middleware }),
    requests: fetch.requests,
  };
}

export function refundTool(work: () => unknown = () => ({ refunded: true })) {
  const execute = vi.fn(async (_args: typeof REFUND) => work());
  return { execute, tools: { refund: tool({ inputSchema: refundSchema, execute }) } };
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function readText(result: { textStream: AsyncIterable<string> }): Promise<string> {
  return (await collect(result.textStream)).join('');
}

/** The two ways to call a model, as one shape. */
export const MODES = ['generateText', 'streamText'] as const;

export async function ask(mode: (typeof MODES)[number], options: Options) {
  const settings = { ...AGENT, ...options };
  const result = mode === 'streamText' ? streamText(settings) : await generateText(settings);
  const [text, steps, usage] = await Promise.all([result.text, result.steps, result.usage]);
  const output: unknown = options.output && (await result.output);
  return { text, steps, usage, output };
}

type Options = Pick<
  Parameters<typeof streamText>[0],
  'model' | 'tools' | 'output' | 'providerOptions' | 'abortSignal' | 'maxOutputTokens'
>;

export const EVERY_WAY = FORMATS.flatMap((format) => MODES.map((mode) => ({ format, mode })));
