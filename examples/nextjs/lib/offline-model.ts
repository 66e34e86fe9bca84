// Answers in place of OpenAI when there is no key. It opens no connection.
import { type ScriptedReply, scriptedModel } from '@agentrig/all/testing';
import { createOpenAI } from '@ai-sdk/openai';

interface Message {
  role: string;
  content: unknown;
}

function replyTo(message: Message | undefined): ScriptedReply {
  const text = String(message?.content);
  if (message?.role === 'tool') {
    return { text: text.includes('refundedCents') ? 'The order is refunded.' : 'I paid nothing.' };
  }
  const orderId = /order (\w+)/i.exec(text)?.[1];
  const dollars = /\$(\d+(\.\d\d?)?)/.exec(text)?.[1];
  if (!orderId || !dollars) return { text: 'I follow a script. Try "Refund $250 for order A1".' };
  const cents = Math.round(Number(dollars) * 100);
  return { toolCalls: [{ name: 'refund', arguments: { orderId, cents } }] };
}

export const offlineOpenai = createOpenAI({
  baseURL: 'http://127.0.0.1/v1',
  apiKey: 'none',
  fetch: scriptedModel(({ body }) => ({
    ...replyTo((body.messages as Message[]).at(-1)),
    usage: { inputTokens: 1200, outputTokens: 300 },
    delayMs: 300,
  })),
});
