// Repairs broken tool calls, tells the model of the rest, and asks again when a reply has no others.

import { underRules } from '@agentrig/internal/ambient-rules';
import type { CallRepair } from '@agentrig/internal/model-repair';
import { markRulesVersion } from '@agentrig/internal/rules-version';
import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type ToolCall,
  ToolMessage,
} from '@langchain/core/messages';
import { invalidCallsOf, wasInterrupted, withReadableCalls } from './broken-calls.js';
import { BrokenToolCallError } from './broken-tool-call-error.js';
import type { Ask } from './chat-plan.js';
import { isServerInput } from './compat/server-input.js';
import { rewriteReply, toChunk } from './rewrite-reply.js';

const CUT_OFF =
  'The arguments were cut off before their end, so the tool was not run. Call it again with complete arguments, shorter if you can.';
const UNREADABLE =
  'The arguments are not a complete JSON object, so the tool was not run. Call it again with valid JSON.';

/** Keeps the blocks of a second reply from being merged into those of the first. */
const INDEXES_PER_REPLY = 1000;

/** How the tool calls in the replies to one request are treated. */
export interface CallReview {
  readonly repair: CallRepair;
  readonly rulesVersion: number;
  /** Whether asking again could repeat a tool that the provider ran for this reply. */
  hadEffects(reply: AIMessage): boolean;
  /** Default: all are. A call to any other tool is an answer, and is left to output repair. */
  readonly isOwnTool?: ((name: string) => boolean) | undefined;
}

/**
 * Never returns a broken call as one that can run. A reply that has only such calls would end a
 * graph, whose router reads `tool_calls`, so the model is told and asked again here.
 */
export async function askForWholeCalls(
  ask: Ask,
  messages: readonly BaseMessage[],
  review: CallReview,
): Promise<AIMessage> {
  const history = [...messages];
  for (let attempt = 1; ; attempt++) {
    const reply = reviewed(await ask(answerBrokenCalls(history, review)), review);
    if (!isDeadEnd(reply, review)) return reply;
    reject(reply, attempt, review);
    history.push(reply);
  }
}

/** The same for a stream, which is held back from its first tool call on, until that is whole. */
export async function* streamWholeCalls(
  open: (messages: BaseMessage[]) => AsyncIterable<AIMessageChunk>,
  messages: readonly BaseMessage[],
  review: CallReview,
): AsyncGenerator<AIMessageChunk> {
  const history = [...messages];
  for (let attempt = 1; ; attempt++) {
    const sent: AIMessageChunk[] = [];
    const held: AIMessageChunk[] = [];
    for await (const received of open(answerBrokenCalls(history, review))) {
      const chunk = attempt === 1 ? received : shiftBlocks(received, attempt * INDEXES_PER_REPLY);
      const isHeld = held.length > 0 || beginsCall(chunk, review);
      (isHeld ? held : sent).push(chunk);
      if (!isHeld) yield chunk;
    }
    if (held.length === 0) return;
    const written = join(held);
    const rest = reviewed(written, review);
    if (rest === written) return yield* held;
    if (rest.tool_calls?.length) return yield toChunk(rest);
    const whole = reviewed(join([...sent, ...held]), review);
    reject(whole, attempt, review);
    history.push(whole);
  }
}

function beginsCall(chunk: AIMessageChunk, { rulesVersion }: CallReview): boolean {
  const { tool_call_chunks: pieces = [] } = chunk;
  if (pieces.length === 0) return Boolean(chunk.tool_calls?.length);
  return pieces.some((piece) => !isServerInput(piece, chunk, rulesVersion));
}

function reviewed(reply: AIMessage, { repair, rulesVersion, isOwnTool }: CallReview): AIMessage {
  return withReadableCalls(markRulesVersion(reply, rulesVersion), (name, text) =>
    isOwnTool?.(name) === false ? undefined : repair.repairArguments?.(name, text),
  );
}

function isDeadEnd(reply: AIMessage, { isOwnTool = () => true }: CallReview): boolean {
  const invalid = invalidCallsOf(reply);
  return !reply.tool_calls?.length && invalid.some(({ name }) => isOwnTool(name ?? ''));
}

function reject(reply: AIMessage, attempt: number, { repair, hadEffects }: CallReview): void {
  const reason = wasInterrupted(reply) ? 'truncated' : 'syntax';
  repair.onRejected?.({ attempt, reason });
  if (attempt >= repair.maxAttempts || hadEffects(reply)) {
    throw new BrokenToolCallError(attempt, reason);
  }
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
function answerBrokenCalls(
  messages: readonly BaseMessage[],
  { rulesVersion }: CallReview,
): BaseMessage[] {
  const answered: BaseMessage[] = [];
  let owed: ToolMessage[] = [];
  for (const [position, message] of messages.entries()) {
    if (ToolMessage.isInstance(message)) {
      owed = owed.filter((result) => result.tool_call_id !== message.tool_call_id);
    } else {
      answered.push(...owed.splice(0));
    }
    const isBroken = AIMessage.isInstance(message) && message.invalid_tool_calls?.length;
    const invalid = isBroken ? invalidCallsOf(message, rulesVersion) : [];
    if (!isBroken || invalid.length === 0) {
      answered.push(message);
      continue;
    }
    const restored = invalid.map(
      ({ id, name, args }, index): Required<ToolCall> => ({
        type: 'tool_call',
        id: id || `invalid_${position}_${index}`,
        name: name || 'unnamed',
        args: { INVALID_JSON: args ?? '' },
      }),
    );
    const content = JSON.stringify({
      error: wasInterrupted(message, rulesVersion) ? CUT_OFF : UNREADABLE,
    });
    const calls = [...(message.tool_calls ?? []), ...restored];
    answered.push(underRules(rulesVersion, () => rewriteReply(message, { calls })));
    owed = restored.map(
      ({ id, name }) => new ToolMessage({ tool_call_id: id, name, content, status: 'error' }),
    );
  }
  return [...answered, ...owed];
}
