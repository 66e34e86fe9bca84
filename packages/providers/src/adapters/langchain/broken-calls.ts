// Finds the tool calls of a reply that only look whole.

import { isUnderFirstRules } from '@agentrig/internal/ambient-rules';
import { cameUnderFirstRules, rulesVersionOf } from '@agentrig/internal/rules-version';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { AIMessage, InvalidToolCall, ToolCall, ToolCallChunk } from '@langchain/core/messages';
import { isInterruption } from '../../read/finish-reason.js';
import { holdsRoundedInteger } from '../../read/tool-calls.js';
import { isServerInput } from './compat/server-input.js';
import { responsesCallIds } from './compat/stored-calls.js';
import { finishReasonIn, ownReasonIn } from './metadata.js';
import { rewriteReply } from './rewrite-reply.js';

/** The places where a message may still have its calls as the provider sent them. */
interface SentCalls {
  readonly tool_call_chunks?: readonly (ToolCallChunk & { readonly isCustomTool?: boolean })[];
  /** Chat Completions. */
  readonly additional_kwargs?: {
    readonly tool_calls?: readonly { readonly id?: string; readonly function?: SentCall }[];
  };
  /** The Responses API. */
  readonly response_metadata?: { readonly output?: readonly SentCall[] };
}

interface SentCall {
  readonly call_id?: string;
  readonly arguments?: unknown;
}

/** Under the first rules, only these words meant that a reply was cut off. */
const FIRST_INTERRUPTIONS =
  /length|max.?(output.?)?tokens|context|incomplete|filter|refusal|safety|error/i;
/** LangChain joins the reasons of a stream that gives one in several chunks. */
const JOINED_STOPS = /^(?:stop|end_turn|tool_calls|tool_use){2,}$/i;
const REPEATED = /^(\w{3,40}?)\1+$/;

export function finishReasonOf(
  reply: AIMessage,
  rulesVersion = rulesVersionOf(reply),
): string | undefined {
  const places = [reply.response_metadata, reply.additional_kwargs];
  if (rulesVersion === 1) return finishReasonIn(places);
  const reason = ownReasonIn(places);
  // LangChain makes `other` of an empty reason, which says nothing.
  if (reason === 'other' && !reply.response_metadata.finish_reason) return undefined;
  return reason?.replace(JOINED_STOPS, 'stop').replace(REPEATED, '$1');
}

/** Whether something other than the model may have decided where the reply ends. */
export function wasInterrupted(reply: AIMessage, rulesVersion = rulesVersionOf(reply)): boolean {
  const reason = finishReasonOf(reply, rulesVersion) ?? '';
  return rulesVersion === 1 ? FIRST_INTERRUPTIONS.test(reason) : isInterruption(reason);
}

/** The invalid calls that are the application's. */
export function invalidCallsOf(
  reply: AIMessage,
  rulesVersion = rulesVersionOf(reply),
): InvalidToolCall[] {
  const { invalid_tool_calls: listed = [], content } = reply;
  // A reply that was joined from stream events lists them only in its content.
  const calls =
    listed.length > 0 || typeof content === 'string' ? listed : content.filter(isInvalidCall);
  return calls.filter((call) => !isServerInput(call, reply, rulesVersion));
}

/** The inputs of the tools that the provider ran, which LangChain lists among the invalid calls. */
export function serverInputsOf(reply: AIMessage): InvalidToolCall[] {
  return reply.invalid_tool_calls?.filter((call) => isServerInput(call, reply)) ?? [];
}

function isInvalidCall<Block extends { type: string }>(
  block: Block,
): block is Block & InvalidToolCall {
  return block.type === 'invalid_tool_call';
}

/** Repairs each broken call that `repair` can read, and sets the others aside. Their order is kept. */
export function withReadableCalls(
  original: AIMessage,
  repair: (toolName: string, text: string) => ToolCall['args'] | undefined,
): AIMessage {
  const reply = setBrokenCallsAside(original);
  const invalid = invalidCallsOf(reply);
  if (invalid.length === 0 || cameUnderFirstRules(reply)) return reply;
  const order = sentIds(original);
  const cutId = wasInterrupted(reply) ? (order.findLast(Boolean) ?? invalid.at(-1)?.id) : undefined;
  const calls = [...(reply.tool_calls ?? [])];
  const invalidCalls: InvalidToolCall[] = [];
  for (const call of invalid) {
    const { id, name, args: text } = call;
    const args = id && id !== cutId && name && text && repair(name, text);
    if (args) calls.push({ type: 'tool_call', id, name, args });
    else invalidCalls.push(call);
  }
  if (invalidCalls.length === invalid.length) return reply;
  calls.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  return rewriteReply(reply, { calls, invalidCalls: [...invalidCalls, ...serverInputsOf(reply)] });
}

function sentIds(reply: AIMessage): unknown[] {
  const { tool_call_chunks, additional_kwargs, response_metadata } = reply as SentCalls;
  const blocks = typeof reply.content === 'string' ? [] : reply.content;
  const calls = [...listOf(tool_call_chunks), ...listOf(additional_kwargs?.tool_calls), ...blocks];
  const items = listOf(response_metadata?.output);
  const ids = [...calls.map(({ id }) => id), ...items.map(({ call_id }) => call_id)];
  return ids.some(Boolean) ? ids : responsesCallIds(reply);
}

/** Moves each call that only looks whole to `invalid_tool_calls`, where nothing runs it. */
function setBrokenCallsAside(reply: AIMessage): AIMessage {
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
    invalidCalls: [
      ...invalid.filter((call) => !empty.includes(call)),
      ...setAside,
      ...serverInputsOf(reply),
    ],
  });
}

export function isBroken(reply: AIMessage, callId: string | undefined): boolean {
  const text = rawArguments(reply, callId)?.trim();
  if (text && text !== '{}') return !isJsonObject(text);
  // Providers close a cut-off object themselves, and send an empty one for nothing yet.
  const isLast = callId === reply.tool_calls?.at(-1)?.id && invalidCallsOf(reply).length === 0;
  return isLast && wasInterrupted(reply, rulesOfCopy(reply));
}

/** Whether the provider's client parsed the call's arguments, and may have changed an integer in them. */
export function mayBeRounded(reply: AIMessage, callId: string | undefined, args: unknown): boolean {
  if (rulesOfCopy(reply) === 1 || !holdsRoundedInteger(args)) return false;
  return rawArguments(reply, callId) === undefined;
}

/** A graph's state may hold a copy of the reply, without the mark of the rules that it came under. */
function rulesOfCopy(reply: AIMessage): number {
  return isUnderFirstRules() ? 1 : rulesVersionOf(reply);
}

function isJsonObject(text: string): boolean {
  try {
    return isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}

/**
 * The text that the model sent as a call's arguments, if the message still has it. LangChain
 * completes streamed text that was cut off, so the parsed arguments cannot show that it was.
 */
export function rawArguments(reply: AIMessage, callId: string | undefined): string | undefined {
  const { tool_call_chunks, additional_kwargs, response_metadata } = reply as SentCalls;
  const pieces = listOf(tool_call_chunks);
  const first = pieces.find((piece) => piece.id === callId);
  if (first) {
    // A custom tool takes free text.
    if (first.isCustomTool) return undefined;
    const isLaterPiece = (piece: ToolCallChunk): boolean =>
      !piece.id && piece.index !== undefined && piece.index === first.index;
    const own = pieces.filter((piece) => piece.id === callId || isLaterPiece(piece));
    return own.map(({ args }) => args ?? '').join('');
  }
  const sent =
    listOf(additional_kwargs?.tool_calls).find((call) => call.id === callId)?.function ??
    listOf(response_metadata?.output).find((item) => item.call_id === callId);
  return typeof sent?.arguments === 'string' ? sent.arguments : undefined;
}

/** Another integration may keep something else under the same name. */
function listOf<Item>(list: readonly Item[] | undefined): readonly Item[] {
  return Array.isArray(list) ? list.filter(Boolean) : [];
}
