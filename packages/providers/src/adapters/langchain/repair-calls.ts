// Tells the model of its broken tool calls, and asks again when a reply has no others.

import type { CallRepair } from '@agentrig/internal/model-repair';
import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type ToolCall,
  ToolMessage,
} from '@langchain/core/messages';
import { setBrokenCallsAside, wasInterrupted } from './broken-calls.js';
import { BrokenToolCallError } from './broken-tool-call-error.js';
import type { Ask } from './chat-plan.js';
import { rewriteReply, toChunk } from './rewrite-reply.js';

const CUT_OFF =
  'The arguments were cut off before their end, so the tool was not run. Call it again with complete arguments, shorter if you can.';
const UNREADABLE =
  'The arguments are not a complete JSON object, so the tool was not run. Call it again with valid JSON.';

/** Keeps the blocks of a second reply from being merged into those of the first. */
const INDEXES_PER_REPLY = 1000;

/**
 * Never returns a broken call as one that can run. A reply that has only such calls would end a
 * graph, whose router reads `tool_calls`, so the model is told and asked again here.
 */
export async function askForWholeCalls(
  ask: Ask,
  messages: readonly BaseMessage[],
  repair: CallRepair,
  isOwnTool: (name: string) => boolean = () => true,
): Promise<AIMessage> {
  const history = [...messages];
  for (let attempt = 1; ; attempt++) {
    const reply = setBrokenCallsAside(await ask(answerBrokenCalls(history)));
    if (!isDeadEnd(reply, isOwnTool)) return reply;
    reject(reply, attempt, repair);
    history.push(reply);
  }
}

/** The same for a stream, which is held back from its first tool call on, until that is whole. */
export async function* streamWholeCalls(
  open: (messages: BaseMessage[]) => AsyncIterable<AIMessageChunk>,
  messages: readonly BaseMessage[],
  repair: CallRepair,
): AsyncGenerator<AIMessageChunk> {
  const history = [...messages];
  for (let attempt = 1; ; attempt++) {
    const sent: AIMessageChunk[] = [];
    const held: AIMessageChunk[] = [];
    for await (const received of open(answerBrokenCalls(history))) {
      const chunk = attempt === 1 ? received : shiftBlocks(received, attempt * INDEXES_PER_REPLY);
      const isHeld = held.length > 0 || chunk.tool_call_chunks?.length || chunk.tool_calls?.length;
      (isHeld ? held : sent).push(chunk);
      if (!isHeld) yield chunk;
    }
    if (held.length === 0) return;
    const rest = setBrokenCallsAside(join(held));
    if (!rest.invalid_tool_calls?.length) return yield* held;
    if (rest.tool_calls?.length) return yield toChunk(rest);
    reject(rest, attempt, repair);
    history.push(setBrokenCallsAside(join([...sent, ...held])));
  }
}

function isDeadEnd(reply: AIMessage, isOwnTool: (name: string) => boolean): boolean {
  const invalid = reply.invalid_tool_calls ?? [];
  return !reply.tool_calls?.length && invalid.some(({ name }) => isOwnTool(name ?? ''));
}

function reject(reply: AIMessage, attempt: number, { maxAttempts, onRejected }: CallRepair): void {
  const reason = wasInterrupted(reply) ? 'truncated' : 'syntax';
  onRejected?.({ attempt, reason });
  if (attempt >= maxAttempts) throw new BrokenToolCallError(attempt, reason);
}

function join(chunks: readonly AIMessageChunk[]): AIMessageChunk {
  return chunks.reduce((joined, chunk) => joined.concat(chunk));
}

function shiftBlocks(chunk: AIMessageChunk, offset: number): AIMessageChunk {
  if (typeof chunk.content === 'string') return chunk;
  const shifted = chunk.concat(new AIMessageChunk({ content: [] }));
  shifted.content = chunk.content.map((block) =>
    typeof block.index === 'number' ? { ...block, index: block.index + offset } : block,
  );
  return shifted;
}

/**
 * The history as the model should see it: each of its invalid calls is a call again, with an error
 * as its result. Routers and tool nodes pass over such calls, so the state never holds that result.
 */
function answerBrokenCalls(messages: readonly BaseMessage[]): BaseMessage[] {
  const answered: BaseMessage[] = [];
  let owed: ToolMessage[] = [];
  for (const [position, message] of messages.entries()) {
    if (ToolMessage.isInstance(message)) {
      owed = owed.filter((result) => result.tool_call_id !== message.tool_call_id);
    } else {
      answered.push(...owed.splice(0));
    }
    if (!AIMessage.isInstance(message) || !message.invalid_tool_calls?.length) {
      answered.push(message);
      continue;
    }
    const restored = message.invalid_tool_calls.map(
      ({ id, name, args }, index): Required<ToolCall> => ({
        type: 'tool_call',
        id: id || `invalid_${position}_${index}`,
        name: name || 'unnamed',
        args: { INVALID_JSON: args ?? '' },
      }),
    );
    const content = JSON.stringify({ error: wasInterrupted(message) ? CUT_OFF : UNREADABLE });
    answered.push(rewriteReply(message, { calls: [...(message.tool_calls ?? []), ...restored] }));
    owed = restored.map(
      ({ id, name }) => new ToolMessage({ tool_call_id: id, name, content, status: 'error' }),
    );
  }
  return [...answered, ...owed];
}
