// One small agent on each stack. These programs also run on each release, so they use only its API.
import type { ScriptedModel, ScriptedReply } from '@agentrig/providers/testing';
import { createOpenAI } from '@ai-sdk/openai';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { StructuredToolInterface } from '@langchain/core/tools';
import {
  type BaseCheckpointSaver,
  Command,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { type LanguageModel, Output, ToolLoopAgent, type ToolSet } from 'ai';
import { type AgentMiddleware, createAgent, providerStrategy } from 'langchain';
import OpenAI from 'openai';
import { z } from 'zod';

export const MODEL = 'gpt-4o-mini';
export const PROMPT = 'Refund order A1.';
export const ANSWER = 'Order A1 is refunded.';
export const USAGE = { inputTokens: 1000, outputTokens: 100 };
export const REFUND = {
  name: 'refund',
  description: 'Refunds an order.',
  schema: z.object({ orderId: z.string() }),
};
export const ANSWERS: ScriptedReply = { text: ANSWER, usage: USAGE };
export const CALLS_REFUND: ScriptedReply = {
  toolCalls: [{ name: 'refund', arguments: { orderId: 'A1' } }],
  usage: USAGE,
};

const RECEIPT = z.object({ refundedCents: z.number() });
const MAX_OUTPUT_TOKENS = 200;
/** Never reached, since every client sends through a scripted model. */
const CLIENT = { baseURL: 'http://127.0.0.1:9/v1', apiKey: 'test' };

export interface Mode {
  readonly streams: boolean;
  /** The answer is to be a receipt, as JSON text. */
  readonly isStructured?: boolean;
}

export function openAiClient(fetch: typeof globalThis.fetch): OpenAI {
  return new OpenAI({ ...CLIENT, fetch, maxRetries: 0 });
}

export function aiSdkModel(fetch: ScriptedModel, model = MODEL) {
  return createOpenAI({ ...CLIENT, fetch }).chat(model);
}

export function chatModel(fetch: ScriptedModel, model = MODEL): ChatOpenAI {
  const { apiKey, baseURL } = CLIENT;
  return new ChatOpenAI({
    model,
    apiKey,
    maxTokens: MAX_OUTPUT_TOKENS,
    configuration: { baseURL, fetch },
  });
}

export async function askAiSdk(model: LanguageModel, tools: ToolSet, mode: Mode): Promise<string> {
  const output = mode.isStructured ? Output.object({ schema: RECEIPT }) : Output.text();
  const agent = new ToolLoopAgent({ model, tools, output, maxOutputTokens: MAX_OUTPUT_TOKENS });
  const result = await (mode.streams
    ? agent.stream({ prompt: PROMPT })
    : agent.generate({ prompt: PROMPT }));
  const answer = await result.output;
  return typeof answer === 'string' ? answer : JSON.stringify(answer);
}

export function askStateGraph(
  model: Required<Pick<BaseChatModel, 'bindTools'>>,
  tools: StructuredToolInterface[],
  mode: Mode,
): Promise<string> {
  const json_schema = { name: 'receipt', schema: z.toJSONSchema(RECEIPT) };
  const options: object = mode.isStructured
    ? { response_format: { type: 'json_schema', json_schema } }
    : {};
  const withTools = model.bindTools(tools, options);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await withTools.invoke(messages)] }))
    .addNode('tools', new ToolNode(tools))
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model')
    .compile();
  return lastText(graph.stream({ messages: [PROMPT] }, { streamMode: streamModes(mode) }));
}

export function askCreateAgent(
  model: BaseChatModel,
  tools: StructuredToolInterface[],
  middleware: AgentMiddleware[],
  mode: Mode,
): Promise<string> {
  const parts = { model, tools, middleware };
  const agent = mode.isStructured
    ? createAgent({ ...parts, responseFormat: providerStrategy(RECEIPT) })
    : createAgent(parts);
  return lastText(agent.stream({ messages: [PROMPT] }, { streamMode: streamModes(mode) }));
}

/** LangGraph has the model stream when its messages are asked for. */
function streamModes({ streams }: Mode): ('values' | 'messages')[] {
  return streams ? ['values', 'messages'] : ['values'];
}

async function lastText(stream: Promise<AsyncIterable<unknown>>): Promise<string> {
  let text = '';
  for await (const part of await stream) {
    const [kind, state] = part as [string, { messages: BaseMessage[] }];
    if (kind === 'values') text = state.messages.at(-1)?.text ?? '';
  }
  return text;
}

/** A thread whose one turn refunds several orders. */
export function approvalThread(
  tools: StructuredToolInterface[],
  checkpointer: BaseCheckpointSaver,
) {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('tools', new ToolNode(tools))
    .addEdge(START, 'tools')
    .compile({ checkpointer });
  const config = { configurable: { thread_id: 'ticket-42' } };

  async function question(): Promise<unknown> {
    const { tasks } = await graph.getState(config);
    return tasks[0]?.interrupts[0]?.value;
  }

  return {
    question,
    async start(orderIds: readonly string[]): Promise<void> {
      const tool_calls = orderIds.map((orderId) => ({
        id: `call-${orderId}`,
        name: 'refund',
        args: { orderId },
      }));
      await graph.invoke({ messages: [new AIMessage({ content: '', tool_calls })] }, config);
    },
    async answer(approved: boolean): Promise<void> {
      await graph.invoke(new Command({ resume: { approved } }), config);
    },
  };
}
