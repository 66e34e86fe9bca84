// The AI SDK checks every response against its own schemas, which makes it a second opinion on
// the scripted model's dialects.
import { scriptedModel } from '@agentrig/providers/testing';
import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, isStepCount, streamText, tool } from 'ai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';

const settings = (fetch) => ({ baseURL: 'http://127.0.0.1:1/v1', apiKey: 'test', fetch });
const models = {
  openai: (fetch) => createOpenAI(settings(fetch)).chat('gpt-4o'),
  'openai-responses': (fetch) => createOpenAI(settings(fetch)).responses('gpt-5'),
  anthropic: (fetch) => createAnthropic(settings(fetch))('claude-sonnet-4-5'),
  gemini: (fetch) => createGoogleGenerativeAI(settings(fetch))('gemini-2.5-flash'),
  bedrock: (fetch) =>
    createAmazonBedrock({ ...settings(fetch), region: 'us-east-1' })('amazon.nova-lite-v1:0'),
};
const refund = tool({
  inputSchema: z.object({ amount: z.number() }),
  execute: ({ amount }) => `refunded ${amount}`,
});

describe.each(Object.entries(models))('%s', (_provider, connect) => {
  test.each([generateText, streamText])('completes a tool loop in $name', async (run) => {
    const usage = { inputTokens: 100, outputTokens: 20, cacheReadTokens: 60, reasoningTokens: 5 };
    const fetch = scriptedModel(({ toolResults: [result] }) =>
      result
        ? { text: 'The refund is done.', usage }
        : {
            reasoning: 'It is late.',
            toolCalls: [{ name: 'refund', arguments: { amount: 25 } }],
            usage,
          },
    );
    const result = await run({
      model: connect(fetch),
      tools: { refund },
      prompt: 'Go',
      stopWhen: isStepCount(3),
    });
    expect(await result.text).toBe('The refund is done.');
    expect(fetch.requests.map(({ toolResults }) => toolResults)).toEqual([
      [],
      [expect.stringContaining('refunded 25')],
    ]);
    expect(await result.totalUsage).toMatchObject({
      inputTokens: 200,
      outputTokens: 40,
      inputTokenDetails: { cacheReadTokens: 120 },
    });
  });

  test('reports a length stop', async () => {
    const model = connect(scriptedModel([{ text: 'The refu', finishReason: 'length' }]));
    expect(await generateText({ model, prompt: 'Go' })).toMatchObject({ finishReason: 'length' });
  });
});
