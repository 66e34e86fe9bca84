import type { Rig, RigLayerOptions } from '@agentrig/all';
import type { BaseCheckpointSaver } from '@langchain/langgraph';
import { z } from 'zod';

/** The one agent that every stack implements. */
export const MODEL = 'gpt-4o-mini';
export const MAX_OUTPUT_TOKENS = 1000;
export const PROMPT = 'Order A1 never arrived. Refund its 2500 cents.';
export const REFUND_DESCRIPTION = 'Refunds an order, in cents.';
export const refundSchema = z.object({ orderId: z.string(), amount: z.number() });
export const receiptSchema = z.object({ orderId: z.string(), refundedCents: z.number() });

export type Refund = z.infer<typeof refundSchema>;

/** Each is implemented by the file of its name in `stacks/`. */
export const STACKS = {
  'ai-sdk': { title: 'AI SDK', oldestNode: 20 },
  'state-graph': { title: 'StateGraph', oldestNode: 20 },
  'create-agent': { title: 'createAgent', oldestNode: 20 },
  'raw-sdk': { title: 'Raw SDK', oldestNode: 20 },
  'openai-agents': { title: 'OpenAI Agents', oldestNode: 22 },
  mastra: { title: 'Mastra', oldestNode: 22 },
} as const;

export type StackName = keyof typeof STACKS;

/** The final answer is text, text that was streamed, or a value that fits `receiptSchema`. */
export type Mode = 'text' | 'stream' | 'structured';

/** A model, and the provider whose client asks it. `openai` is Chat Completions. */
export interface ModelChoice {
  readonly client: 'openai' | 'responses' | 'anthropic' | 'google' | 'groq' | 'xai' | 'deepseek';
  readonly id: string;
}

export const DEFAULT_MODEL: ModelChoice = { client: 'openai', id: MODEL };

export interface AgentTool {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodObject;
  execute(args: Record<string, unknown>): Promise<unknown>;
}

/** How a row's agent differs from the usual one. */
export interface AgentVariant {
  /** Default: `DEFAULT_MODEL`. */
  readonly model?: ModelChoice;
  /** Default: `PROMPT`. */
  readonly prompt?: string;
  /** Keeps the graph's state, which a resumed run goes on from. The LangGraph stacks only. */
  readonly thread?: { readonly checkpointer: BaseCheckpointSaver; readonly isResumed: boolean };
  /** On the same server. */
  readonly fallback?: ModelChoice;
  /** Where the rig is put a second time: as the client's `fetch`, or around the model. */
  readonly riggedTwice?: 'fetch' | 'model';
  /** Tools besides `refund`. */
  readonly tools?: readonly AgentTool[];
  /** Options of `rigModel`, `rigChatModel` or `rigMiddleware`. The frameworks only. */
  readonly rigOptions?: RigLayerOptions & Readonly<Record<string, unknown>>;
  /** Merged into the agent's settings, the chat model's fields, or the request's body. */
  readonly settings?: {
    readonly aiSdk?: object;
    readonly langchain?: object;
    readonly raw?: object;
    readonly openaiAgents?: object;
    readonly mastra?: object;
  };
  /** The messages before the prompt, in each stack's own shapes. */
  readonly history?: {
    readonly aiSdk?: readonly object[];
    readonly langchain?: readonly object[];
    readonly raw?: readonly object[];
    readonly openaiAgents?: readonly object[];
    readonly mastra?: readonly object[];
  };
}

export interface AgentSetup extends AgentVariant {
  /** A loopback server that speaks every format. It ends in `/v1`. */
  readonly baseURL: string;
  /** Without one, the stack runs on its defaults. */
  readonly rig: Rig | undefined;
  readonly mode: Mode;
  /** What the tool `refund` does. */
  refund(args: Refund): Promise<unknown>;
}

/** Builds the agent, and returns a function that runs it once and resolves to its final answer. */
export type Stack = (setup: AgentSetup) => () => Promise<unknown>;

export function toolsOf({ refund, tools = [] }: AgentSetup): AgentTool[] {
  const execute: AgentTool['execute'] = (args) => refund(args as Refund);
  return [
    { name: 'refund', description: REFUND_DESCRIPTION, schema: refundSchema, execute },
    ...tools,
  ];
}

/** Some clients add the version to their base address themselves. */
export function originOf(baseURL: string): string {
  return new URL(baseURL).origin;
}
