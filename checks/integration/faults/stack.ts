import type { Rig } from '@agentrig/all';
import { z } from 'zod';

/** The one agent that every stack implements. */
export const MODEL = 'gpt-4o-mini';
export const MAX_OUTPUT_TOKENS = 1000;
export const PROMPT = 'Order A1 never arrived. Refund its 2500 cents.';
export const REFUND_DESCRIPTION = 'Refunds an order, in cents.';
export const refundSchema = z.object({ orderId: z.string(), amount: z.number() });
export const receiptSchema = z.object({ orderId: z.string(), refundedCents: z.number() });

export type Refund = z.infer<typeof refundSchema>;

export interface AgentSetup {
  /** A loopback server that speaks OpenAI's Chat Completions. */
  readonly baseURL: string;
  /** Without one, the stack runs on its defaults. */
  readonly rig: Rig | undefined;
  /** The final answer is text, text that was streamed, or a value that fits `receiptSchema`. */
  readonly mode: 'text' | 'stream' | 'structured';
  /** What the agent's only tool, `refund`, does. */
  refund(args: Refund): Promise<unknown>;
}

/** Builds the agent, and returns a function that runs it once and resolves to its final answer. */
export type Stack = (setup: AgentSetup) => () => Promise<unknown>;
