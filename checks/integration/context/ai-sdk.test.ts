import { estimateTokens, fitContext } from '@agentrig/cost';
import { convertToModelMessages, generateText, type ModelMessage, tool, type UIMessage } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { expect, it } from 'vitest';
import { z } from 'zod';

const words = (count: number): string => ' word'.repeat(count);
const png = Buffer.alloc(300_000, 'not really a picture');

/** A model that calls `read` for the first `rounds` requests, and then answers. */
function modelCalling(rounds: number): MockLanguageModelV4 {
  let step = 0;
  return new MockLanguageModelV4({
    doGenerate: async () => ({
      content:
        ++step <= rounds
          ? [{ type: 'tool-call', toolCallId: `c${step}`, toolName: 'read', input: '{}' }]
          : [{ type: 'text', text: 'Done.' }],
      finishReason: { unified: step <= rounds ? 'tool-calls' : 'stop', raw: undefined },
      usage: {
        inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 1, text: 1, reasoning: 0 },
      },
      warnings: [],
    }),
  });
}

it('holds every step of a long loop under the limit', async () => {
  const model = modelCalling(12);
  const { text } = await generateText({
    model,
    prompt: 'Read it all.',
    tools: { read: tool({ inputSchema: z.object({}), execute: () => words(200) }) },
    stopWhen: () => false,
    prepareStep: ({ messages }) => ({ messages: fitContext(messages, { maxTokens: 600 }).fitted }),
  });

  const prompts = model.doGenerateCalls.map(({ prompt }) => prompt);
  expect(text).toBe('Done.');
  expect(Math.max(...prompts.map((prompt) => estimateTokens(prompt)))).toBeLessThanOrEqual(600);
  expect(prompts.at(-1)).toMatchObject([
    { role: 'user' },
    ...['c11', 'c12'].flatMap((toolCallId) => [
      { role: 'assistant', content: [{ toolCallId }] },
      { role: 'tool', content: [{ toolCallId }] },
    ]),
  ]);
});

it('counts attachments alike in model messages and in the prompt made from them', async () => {
  const ids = { toolCallId: 'a', toolName: 'read' };
  const messages: ModelMessage[] = [
    {
      role: 'user',
      content: [
        { type: 'file', data: png.toString('base64'), mediaType: 'image/png' },
        { type: 'file', data: png, mediaType: 'application/pdf' },
        { type: 'file', data: Buffer.from(words(300)), mediaType: 'text/plain' },
        { type: 'file', data: { type: 'text', text: words(200) }, mediaType: 'text/plain' },
      ],
    },
    { role: 'assistant', content: [{ type: 'tool-call', ...ids, input: {} }] },
    {
      role: 'tool',
      content: [
        {
          type: 'tool-result',
          ...ids,
          output: {
            type: 'content',
            value: [
              {
                type: 'file',
                data: { type: 'data', data: png.toString('base64') },
                mediaType: 'image/png',
              },
            ],
          },
        },
      ],
    },
  ];
  const model = modelCalling(0);
  await generateText({ model, messages });

  expect(estimateTokens(messages)).toBeCloseTo(3 * 1600 + 500, -2);
  expect(estimateTokens(model.doGenerateCalls[0]?.prompt)).toBe(estimateTokens(messages));
});

it('keeps a call together with its approval', () => {
  const pending: ModelMessage[] = [
    { role: 'user', content: 'Refund it.' },
    {
      role: 'assistant',
      content: [
        { type: 'tool-call', toolCallId: 'a', toolName: 'refund', input: {} },
        { type: 'tool-approval-request', approvalId: 'p', toolCallId: 'a' },
      ],
    },
    {
      role: 'tool',
      content: [{ type: 'tool-approval-response', approvalId: 'p', approved: true }],
    },
  ];
  const maxTokens = estimateTokens(pending);
  expect(fitContext([{ role: 'user', content: 'Hi' }, ...pending], { maxTokens }).fitted).toEqual(
    pending,
  );
  expect(() => fitContext(pending, { maxTokens: maxTokens - 1 })).toThrow('1 more than');
});

it('reads UI messages', async () => {
  const messages: UIMessage[] = [
    {
      id: '1',
      role: 'user',
      parts: [
        {
          type: 'file',
          mediaType: 'image/png',
          url: `data:image/png;base64,${png.toString('base64')}`,
        },
      ],
    },
    {
      id: '2',
      role: 'assistant',
      parts: [
        { type: 'step-start' },
        {
          type: 'tool-read',
          toolCallId: 'a',
          state: 'output-available',
          input: {},
          output: words(400),
        },
      ],
    },
    { id: '3', role: 'user', parts: [{ type: 'text', text: 'Thanks' }] },
  ];
  expect(estimateTokens(messages)).toBeCloseTo(
    estimateTokens(await convertToModelMessages(messages)),
    -2,
  );
  expect(fitContext(messages, { maxTokens: 1000 }).fitted).toEqual(messages.slice(2));
});
