// Reads what a reply shows, in each of its three forms: a whole result, chunks, and stream events.

import type { ModelOutcome } from '@agentrig/internal/model-layer';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { AIMessageChunk, BaseMessage } from '@langchain/core/messages';
import type { ChatGeneration, ChatResult } from '@langchain/core/outputs';
import type { Fields } from '../../fields.js';
import { replyIdOf } from '../../read/reply-id.js';
import { wireResponseOf } from './compat/wire-tap.js';
import { finishReasonIn, placesOf, placesOfEvents, placesOfResult } from './metadata.js';
import { billingOfChunks, billingOfEvents, billingOfResult } from './read-usage.js';

type ReplyFields = Partial<
  Pick<AIMessageChunk, 'id' | 'tool_call_chunks' | 'tool_calls' | 'invalid_tool_calls'>
>;

/** Where content blocks hold what the model wrote. */
const WRITTEN_KEYS = ['text', 'thinking', 'reasoning', 'refusal', 'data'];

export function outcomeOfResult(result: ChatResult): ModelOutcome {
  return {
    ...billingOfResult(result),
    replyId: replyIdOf(wireResponseOf(result)) ?? idIn(result.generations),
    finishReason: finishReasonIn(placesOfResult(result)),
    ...outputOf(result.generations),
  };
}

export function outcomeOfChunks(chunks: readonly ChatGeneration[]): ModelOutcome {
  return {
    ...billingOfChunks(chunks),
    replyId: replyIdOf(wireResponseOf(chunks[0])) ?? idIn(chunks),
    finishReason: finishReasonIn(chunks.flatMap(placesOf)),
    ...outputOf(chunks),
  };
}

function idIn(generations: readonly ChatGeneration[]): string | undefined {
  return generations.find(({ message }) => providersId(message.id))?.message.id;
}

/** LangChain names a message after its run if the provider gave it no id. */
function providersId(id: string | undefined): string | undefined {
  return id && !id.startsWith('run-') ? id : undefined;
}

export function hasContent({ message }: ChatGeneration): boolean {
  return textOf(message) !== '' || callsOf(message).length > 0;
}

export function hasFinishReason(generation: ChatGeneration): boolean {
  // Older versions of ChatOpenAI end a stream of the Responses API with its status, and no reason.
  const { object, status }: Fields = generation.message.response_metadata;
  if (object === 'response' && status === 'completed') return true;
  return finishReasonIn(placesOf(generation)) !== undefined;
}

/** The text, reasoning or data that one content block, or one change to a block, holds. */
function writtenIn(block: unknown): string {
  if (!isRecord(block)) return typeof block === 'string' ? block : '';
  return WRITTEN_KEYS.map((key) => (typeof block[key] === 'string' ? block[key] : '')).join('');
}

function outputOf(
  generations: readonly ChatGeneration[],
): Pick<ModelOutcome, 'output' | 'calledTools'> {
  const calls = generations.flatMap(({ message }) => callsOf(message));
  const written = calls.map(({ args }) => (isRecord(args) ? JSON.stringify(args) : (args ?? '')));
  return {
    output: [...generations.map(({ message }) => textOf(message)), ...written].join(''),
    calledTools: calls.flatMap(({ name }) => name || []),
  };
}

function textOf({ content, additional_kwargs }: BaseMessage): string {
  const text = typeof content === 'string' ? content : content.map(writtenIn).join('');
  return (
    text + writtenIn(additional_kwargs.reasoning_content) + writtenIn(additional_kwargs.refusal)
  );
}

function callsOf(message: BaseMessage): readonly { name?: string; args?: unknown }[] {
  const { tool_call_chunks = [], tool_calls = [], invalid_tool_calls = [] } = fieldsOf(message);
  return tool_call_chunks.length > 0 ? tool_call_chunks : [...tool_calls, ...invalid_tool_calls];
}

/** LangChain's `isInstance` walks the prototypes, which is too slow for each chunk of a stream. */
function fieldsOf(message: BaseMessage | undefined): ReplyFields {
  return message ?? {};
}

export function outcomeOfEvents(events: readonly ChatModelStreamEvent[]): ModelOutcome {
  return {
    ...billingOfEvents(events),
    replyId:
      replyIdOf(wireResponseOf(events[0])) ??
      providersId(events.find((event) => event.event === 'message-start')?.id),
    finishReason: finishReasonIn(placesOfEvents(events)),
    output: events.map(writtenBy).join(''),
    calledTools: events.flatMap((event) => toolCalledBy(event) ?? []),
  };
}

export function isContentEvent(event: ChatModelStreamEvent): boolean {
  return writtenBy(event) !== '' || toolCalledBy(event) !== undefined || isBlockChange(event);
}

/** LangChain also closes a stream that broke off with `message-finish`, but without a reason. */
export function isFinalEvent(event: ChatModelStreamEvent): boolean {
  return event.event === 'message-finish' && Boolean(event.finishReason ?? event.reason);
}

export function errorOfEvent(event: ChatModelStreamEvent): unknown {
  return event.event === 'error' ? { message: event.message, code: event.code } : undefined;
}

function writtenBy(event: ChatModelStreamEvent): string {
  if (event.event === 'content-block-start') return writtenIn(event.content);
  if (event.event !== 'content-block-delta') return '';
  return event.delta.type === 'tool-call-delta' ? event.delta.args : writtenIn(event.delta);
}

function toolCalledBy(event: ChatModelStreamEvent): string | undefined {
  if (event.event !== 'content-block-start') return undefined;
  const isCall = event.content.type === 'tool_call_chunk' || event.content.type === 'tool_call';
  return isCall ? String(readProperty(event.content, 'name') ?? '') : undefined;
}

function isBlockChange(event: ChatModelStreamEvent): boolean {
  return event.event === 'content-block-delta' && event.delta.type === 'block-delta';
}
