import { AIMessage, type ToolCall } from '@langchain/core/messages';
import type { RunnableConfig } from '@langchain/core/runnables';
import { canonicalJson } from '../../json-text.js';
import { readProperty } from '../../unknown-values.js';
import { isBroken } from '../calls/broken-calls.js';
import { rawArguments } from '../calls/raw-arguments.js';

/** A call in the shape that the tool pipeline takes. Without an `id`, no model made it. */
export interface ReceivedCall {
  readonly id: string | undefined;
  readonly arguments: unknown;
  /** The arguments as the model wrote them, for a schema to read. */
  readonly text?: string | undefined;
  readonly malformed?: 'truncated';
  /** The same for all calls of one reply. */
  readonly turn?: string | undefined;
}

/** Reads what a tool is invoked with. Tool nodes add the graph's state, which has the reply. */
export function readToolCall(input: unknown, config: RunnableConfig): ReceivedCall {
  const isCall = readProperty(input, 'type') === 'tool_call';
  const call: Partial<ToolCall> = Object(isCall ? input : readProperty(config, 'toolCall'));
  const { id } = call;
  const given = isCall ? call.args : input;
  // A tool without a schema takes text, which its model sends under this key.
  const args = typeof given === 'string' ? { input: given } : given;
  const reply = replyThatMade(id, readProperty(config, 'state'));
  if (!reply) return { id, arguments: args };
  const turn = reply.id;
  if (isBroken(reply, id)) return { id, turn, arguments: args, malformed: 'truncated' };
  // Only the text shows a number that was rounded or a key that came twice. A person may have
  // edited the arguments since, and then it no longer counts.
  const text = rawArguments(reply, id)?.trim();
  const isCurrent = text && canonicalJson(JSON.parse(text)) === canonicalJson(args);
  return { id, turn, arguments: args, text: isCurrent ? text : undefined };
}

export function replyThatMade(id: string | undefined, state: unknown): AIMessage | undefined {
  const messages = readProperty(state, 'messages') ?? state;
  if (id === undefined || !Array.isArray(messages)) return undefined;
  return messages.findLast(
    (message) =>
      AIMessage.isInstance(message) && message.tool_calls?.some((call) => call.id === id),
  );
}
