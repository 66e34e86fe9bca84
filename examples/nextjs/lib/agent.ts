import { rigModel, rigTools } from '@agentrig/all/ai-sdk';
import { openai } from '@ai-sdk/openai';
import { type InferUITools, tool, type UIDataTypes, type UIMessage } from 'ai';
import { z } from 'zod';
import { offlineOpenai } from './offline-model';
import { payRefund } from './payments';
import { rig } from './rig';

const provider = process.env.OPENAI_API_KEY ? openai : offlineOpenai;

export const model = rigModel(rig, provider.chat('gpt-4o-mini'));

export const tools = rigTools(rig, {
  refund: tool({
    description: 'Refunds an order, in cents.',
    inputSchema: z.object({ orderId: z.string(), cents: z.int().positive() }),
    execute: (refund, options) => payRefund(refund, rig.gate.invocationOf(options).uniqueKey),
  }),
});

export type ChatMessage = UIMessage<unknown, UIDataTypes, InferUITools<typeof tools>>;
