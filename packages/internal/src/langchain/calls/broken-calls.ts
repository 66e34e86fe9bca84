import type { AIMessage, InvalidToolCall, ToolCall } from '@langchain/core/messages';
import { isRecord } from '../../unknown-values.js';
import { finishReasonIn } from '../describe/read-metadata.js';
import { rawArguments } from './raw-arguments.js';
import { rewriteReply } from './rewrite-reply.js';

const INTERRUPTED = /length|max.?(output.?)?tokens|context|incomplete|filter|refusal|safety|error/i;

export function finishReasonOf(reply: AIMessage): string | undefined {
  return finishReasonIn([reply.response_metadata, reply.additional_kwargs]);
}

/** Whether something other than the model decided where the reply ends. */
export function wasInterrupted(reply: AIMessage): boolean {
  return INTERRUPTED.test(finishReasonOf(reply) ?? '');
}

/** Moves each call that only looks whole to `invalid_tool_calls`, where nothing runs it. */
export function setBrokenCallsAside(reply: AIMessage): AIMessage {
  const calls = reply.tool_calls ?? [];
  const broken = calls.filter((call) => isBroken(reply, call.id));
  const invalid = invalidCallsOf(reply);
  if (broken.length + invalid.length === 0) return reply;
  // Some servers send no text for a tool that takes nothing. LangChain reads that only if streamed.
  const empty = invalid.filter(({ name, args }) => name && args === '' && !wasInterrupted(reply));
  const restored = empty.map(
    ({ id, name = '' }): ToolCall => ({ type: 'tool_call', id, name, args: {} }),
  );
  const setAside = broken.map(
    ({ id, name, args }): InvalidToolCall => ({
      type: 'invalid_tool_call',
      id,
      name,
      args: rawArguments(reply, id) ?? JSON.stringify(args),
      error: 'The arguments are incomplete.',
    }),
  );
  return rewriteReply(reply, {
    calls: [...calls.filter((call) => !broken.includes(call)), ...restored],
    invalidCalls: [...invalid.filter((call) => !empty.includes(call)), ...setAside],
  });
}

export function isBroken(reply: AIMessage, callId: string | undefined): boolean {
  const text = rawArguments(reply, callId)?.trim();
  if (text && text !== '{}') return !isJsonObject(text);
  // Providers close a cut-off object themselves, and send an empty one for nothing yet.
  const isLast = callId === reply.tool_calls?.at(-1)?.id && invalidCallsOf(reply).length === 0;
  return isLast && wasInterrupted(reply);
}

/** A reply that was joined from stream events lists them only in its content. */
function invalidCallsOf({ invalid_tool_calls, content }: AIMessage): InvalidToolCall[] {
  if (invalid_tool_calls?.length || typeof content === 'string') return invalid_tool_calls ?? [];
  return content.filter(({ type }) => type === 'invalid_tool_call').map(Object);
}

function isJsonObject(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}
