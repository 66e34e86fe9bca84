import {
  type Script,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from '@agentrig/providers/testing';
import { ChatAnthropic } from '@langchain/anthropic';
import type { BaseLanguageModelInput } from '@langchain/core/language_models/base';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage, HumanMessage } from '@langchain/core/messages';
import type { Runnable } from '@langchain/core/runnables';
import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import {
  type BaseCheckpointSaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';

export const FORMATS = ['openai', 'responses', 'anthropic'] as const;
export type Format = (typeof FORMATS)[number];

export const MODELS = {
  openai: 'gpt-4o-mini',
  responses: 'gpt-4o-mini',
  anthropic: 'claude-haiku-4-5',
};
export const ANSWER = 'Refund issued for order A1.';
export const REFUND = { orderId: 'A1', amount: 2500 };
export const REFUND_CALL = { name: 'refund', arguments: REFUND };
export const CALL_REFUND: ScriptedReply = { toolCalls: [REFUND_CALL] };
export const CUT_OFF: ScriptedReply = { ...CALL_REFUND, fault: 'cut-arguments' };
export const QUICK = { baseDelayMs: 0 };
export const refundSchema = z.object({ orderId: z.string(), amount: z.number() });

/** Nothing listens here: every client is given the script as its `fetch`. */
const ORIGIN = 'http://127.0.0.1:1';

interface Scripted {
  readonly model: BaseChatModel & Required<Pick<BaseChatModel, 'bindTools'>>;
  readonly requests: ScriptedModel['requests'];
  /** The signal of each request. */
  readonly signals: (AbortSignal | null | undefined)[];
}

/** A provider's real chat model, on its defaults, that talks to a script. */
export function scripted(format: Format, script: Script, fields: object = {}): Scripted {
  const play = scriptedModel(script);
  const signals: Scripted['signals'] = [];
  const fetch: typeof globalThis.fetch = (input, init) => {
    signals.push(init?.signal);
    return play(input, init);
  };
  const shared = { model: MODELS[format], apiKey: 'test', maxTokens: 1000, ...fields };
  const model =
    format === 'anthropic'
      ? new ChatAnthropic({ ...shared, anthropicApiUrl: ORIGIN, clientOptions: { fetch } })
      : new ChatOpenAI({
          ...shared,
          useResponsesApi: format === 'responses',
          configuration: { baseURL: `${ORIGIN}/v1`, fetch },
        });
  return { model, requests: play.requests, signals };
}

/** A refund tool, and the arguments of each time that it ran. */
export function refundTool(work: (config: object) => unknown = () => ({ refunded: true })): {
  refund: StructuredToolInterface;
  runs: unknown[];
} {
  const runs: unknown[] = [];
  const refund = tool(
    async (args, config) => {
      runs.push(args);
      return work(config);
    },
    { name: 'refund', description: 'Refunds an order.', schema: refundSchema },
  );
  return { refund, runs };
}

export function question(): { messages: BaseMessage[] } {
  return { messages: [new HumanMessage('Refund order A1.')] };
}

/** The graph of LangGraph's own quickstart. */
export function toolGraph(
  model: Runnable<BaseLanguageModelInput, BaseMessage>,
  tools: StructuredToolInterface[],
  checkpointer?: BaseCheckpointSaver,
) {
  return new StateGraph(MessagesAnnotation)
    .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode('tools', new ToolNode(tools))
    .addEdge(START, 'model')
    .addConditionalEdges('model', toolsCondition)
    .addEdge('tools', 'model')
    .compile({ checkpointer });
}

/** The ways to run a graph or an agent. All but the first make LangChain stream inside `invoke`. */
export const WAYS = ['invoke', 'messages', 'events-v2', 'events-v3'] as const;
export type Way = (typeof WAYS)[number];
export const STREAMED_WAYS = WAYS.slice(1);

/** Runs an app, and gives the text of its last message or, if it streams, of all its tokens. */
export async function textOf(runnable: object, way: Way): Promise<string> {
  // Agents and graphs have these methods alike, but share no type.
  const app = runnable as ReturnType<typeof toolGraph>;
  if (way === 'invoke') return (await app.invoke(question())).messages.at(-1)?.text ?? '';
  let text = '';
  if (way === 'messages') {
    for await (const [message] of await app.stream(question(), { streamMode: 'messages' })) {
      if (AIMessage.isInstance(message)) text += message.text;
    }
  } else if (way === 'events-v2') {
    for await (const { event, data } of app.streamEvents(question(), { version: 'v2' })) {
      if (event === 'on_chat_model_stream') text += data.chunk.text;
    }
  } else {
    const run = await app.streamEvents(question(), { version: 'v3' });
    run.output.catch(() => {});
    for await (const { method, params } of run) {
      const { delta } = Object(params.data);
      if (method === 'messages' && params.node !== 'tools' && delta?.type === 'text-delta')
        text += delta.text;
    }
    await run.output;
  }
  return text;
}

/** Every format with every one of these ways. */
export function across(ways: readonly Way[]): { format: Format; way: Way }[] {
  return FORMATS.flatMap((format) => ways.map((way) => ({ format, way })));
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export function thrownBy(work: PromiseLike<unknown>): Promise<unknown> {
  return Promise.resolve(work).then(
    (value) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(value)}`)),
    (error) => error,
  );
}
