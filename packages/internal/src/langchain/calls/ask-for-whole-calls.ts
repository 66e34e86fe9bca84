import { type AIMessage, AIMessageChunk, type BaseMessage } from '@langchain/core/messages';
import type { Ask, CallRepair } from '../chat-plan.js';
import { toChunk } from '../send/to-chunk.js';
import { answerBrokenCalls } from './answer-broken-calls.js';
import { setBrokenCallsAside, wasInterrupted } from './broken-calls.js';
import { BrokenToolCallError } from './broken-tool-call-error.js';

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
