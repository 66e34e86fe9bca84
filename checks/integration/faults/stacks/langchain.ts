// What the two LangChain stacks share.
import type { RigChatModelOptions } from '@agentrig/all/langchain';
import { ChatAnthropic } from '@langchain/anthropic';
import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessage, type BaseMessage, HumanMessage } from '@langchain/core/messages';
import { type StructuredToolInterface, tool } from '@langchain/core/tools';
import { ChatDeepSeek } from '@langchain/deepseek';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatGroq } from '@langchain/groq';
import { ChatOpenAI } from '@langchain/openai';
import {
  type AgentSetup,
  DEFAULT_MODEL,
  MAX_OUTPUT_TOKENS,
  type ModelChoice,
  originOf,
  PROMPT,
  toolsOf,
} from '../stack.js';

interface AgentParts {
  readonly model: BaseChatModel;
  readonly tools: StructuredToolInterface[];
  readonly rigOptions: RigChatModelOptions;
  /** New for each run, since a graph gives its input messages ids. `null` goes on with the thread. */
  input(): { messages: BaseMessage[] } | null;
}

export const THREAD = { configurable: { thread_id: 'ticket' } };

/** An older agent refuses a thread's id if it has no checkpointer. */
export function threadOf({ thread }: AgentSetup): Partial<typeof THREAD> {
  return thread ? THREAD : {};
}

export function partsOf(setup: AgentSetup): AgentParts {
  const { baseURL, model = DEFAULT_MODEL, fallback, history, settings, prompt = PROMPT } = setup;
  const earlier = (history?.langchain ?? []) as BaseMessage[];
  return {
    model: connect(model, baseURL, settings?.langchain),
    tools: toolsOf(setup).map(({ execute, ...fields }) => tool((args) => execute(args), fields)),
    rigOptions: { fallbacks: fallback && [connect(fallback, baseURL)], ...setup.rigOptions },
    input: () =>
      setup.thread?.isResumed ? null : { messages: [...earlier, new HumanMessage(prompt)] },
  };
}

export function connect({ client, id }: ModelChoice, baseURL: string, own?: object): BaseChatModel {
  const fields = { model: id, apiKey: 'test', maxTokens: MAX_OUTPUT_TOKENS };
  const compatible = { ...fields, configuration: { baseURL } };
  const baseUrl = originOf(baseURL);
  switch (client) {
    case 'openai':
    case 'xai':
      return new ChatOpenAI({ ...compatible, ...own });
    case 'responses':
      return new ChatOpenAI({ ...compatible, useResponsesApi: true, ...own });
    case 'anthropic':
      return new ChatAnthropic({ ...fields, anthropicApiUrl: baseUrl, ...own });
    case 'google':
      return new ChatGoogleGenerativeAI({
        ...fields,
        maxOutputTokens: MAX_OUTPUT_TOKENS,
        baseUrl,
        ...own,
      });
    case 'groq':
      return new ChatGroq({ ...fields, baseUrl, ...own });
    case 'deepseek':
      return new ChatDeepSeek({ ...compatible, ...own });
  }
}

/** What a chat window would show of `streamMode: 'messages'`. */
export async function streamedText(stream: AsyncIterable<[BaseMessage, unknown]>): Promise<string> {
  let text = '';
  for await (const [message] of stream) if (AIMessage.isInstance(message)) text += message.text;
  return text;
}

/** The last message of the thread. A graph that had already ended has nothing left to stream. */
export async function savedText({ thread }: AgentSetup): Promise<string> {
  const checkpoint = await thread?.checkpointer.get(THREAD);
  const messages = checkpoint?.channel_values.messages as BaseMessage[] | undefined;
  return messages?.at(-1)?.text ?? '';
}
