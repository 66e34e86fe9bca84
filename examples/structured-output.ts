// A typed value from a model that wraps its JSON in prose and gets a field wrong.
import { scriptedModel } from '@agentrig/providers/testing';
import { safeParseJson, schemaInstruction, structuredCall } from '@agentrig/schema';
import OpenAI from 'openai';
import { z } from 'zod';

const invoice = z.object({ vendor: z.string(), total: z.number() });

const model = scriptedModel([
  '{"vendor": "Acme", "total": "about forty"}',
  "Sorry! Here it is:\n```json\n{'vendor': 'Acme', 'total': 42.5,}\n```",
]);
const openai = new OpenAI({ baseURL: 'http://localhost/v1', apiKey: 'unused', fetch: model });

const question: OpenAI.ChatCompletionMessageParam = {
  role: 'user',
  content: `Acme billed us $42.50.\n\n${schemaInstruction(invoice)}`,
};
const { value, attempts } = await structuredCall(
  async (messages, { signal }) => {
    const { choices } = await openai.chat.completions.create(
      { model: 'gpt-4o-mini', messages },
      { signal },
    );
    return { text: choices[0]?.message.content, finishReason: choices[0]?.finish_reason };
  },
  [question],
  invoice,
);
console.log(`${value.vendor} billed $${value.total.toFixed(2)} (${attempts} attempts)`);

// The total may have been 42.5 or 4200, so a reply that was cut off is refused.
const cutOff = safeParseJson('{"vendor": "Acme", "total": 42', { schema: invoice });
if (!cutOff.success) console.log(`Refused: ${cutOff.error.message}`);
