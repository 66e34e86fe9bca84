import { type JsonSchema, parseJson, structuredCall } from '@agentrig/schema';
import { edgeSchema } from '@agentrig/schema/edge';
import type Anthropic from '@anthropic-ai/sdk';
import type { Message } from '@aws-sdk/client-bedrock-runtime';
import type { Content, GoogleGenAI } from '@google/genai';
import type OpenAI from 'openai';
import { expectTypeOf, test } from 'vitest';
import { z } from 'zod';

declare const openai: OpenAI;
declare const anthropic: Anthropic;
declare const gemini: GoogleGenAI;
declare const converse: (messages: Message[]) => Promise<string | undefined>;
declare const history: {
  anthropic: Anthropic.MessageParam[];
  gemini: Content[];
  bedrock: Message[];
};
declare const plain: JsonSchema;
const model = 'a-model';
const schema = z.object({ n: z.string().transform(Number) });

test("a schema's output type is inferred", () => {
  expectTypeOf(parseJson('', { schema })).toEqualTypeOf<{ n: number }>();
  expectTypeOf(parseJson('', { schema: edgeSchema<string[]>(plain) })).toEqualTypeOf<string[]>();
  expectTypeOf(parseJson('', { schema: plain })).toBeUnknown();
  expectTypeOf(parseJson('')).toBeUnknown();
});

test('messages written in place suit OpenAI', async () => {
  const { value } = await structuredCall(
    async (messages, { signal }) => {
      const { choices } = await openai.chat.completions.create({ model, messages }, { signal });
      return { text: choices[0]?.message.content, finishReason: choices[0]?.finish_reason };
    },
    [
      { role: 'system', content: 'Count.' },
      { role: 'user', content: 'How many?' },
    ],
    schema,
    { bestOf: 3, score: ({ n }) => n },
  );
  expectTypeOf(value).toEqualTypeOf<{ n: number }>();
});

test('messages written in place suit Anthropic, Gemini and Bedrock', async () => {
  await structuredCall(
    async (messages) => (await anthropic.messages.create({ model, messages, max_tokens: 99 })).id,
    [{ role: 'user', content: [{ type: 'text', text: 'How many?' }] }],
    schema,
  );
  await structuredCall(
    async (contents) => (await gemini.models.generateContent({ model, contents })).text,
    [{ role: 'user', parts: [{ text: 'How many?' }] }],
    schema,
  );
  await structuredCall(
    (messages) => converse(messages),
    [{ role: 'user', content: [{ text: 'How many?' }] }],
    schema,
  );
  await structuredCall(converse, [{ role: 'user', content: [{ text: 'How many?' }] }], schema);
});

test("the other SDKs' own message types need no cast", async () => {
  await structuredCall(
    async (messages) => {
      const reply = await anthropic.messages.create({ model, messages, max_tokens: 99 });
      const text = reply.content.find((block) => block.type === 'text')?.text;
      return { text, finishReason: reply.stop_reason };
    },
    history.anthropic,
    schema,
  );
  await structuredCall(
    async (contents) => {
      const reply = await gemini.models.generateContent({ model, contents });
      return { text: reply.text, finishReason: reply.candidates?.[0]?.finishReason };
    },
    history.gemini,
    schema,
  );
  await structuredCall(converse, history.bedrock, schema);
});
