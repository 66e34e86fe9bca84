import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  mergeUsageMetadata,
  type UsageMetadata,
} from '@langchain/core/messages';
import type { ChatGeneration, ChatResult } from '@langchain/core/outputs';
import { isRecord } from '../../is-record.js';
import type { ModelOutcome } from '../../model-layer.js';
import { readProperty } from '../../read-property.js';
import { finishReasonIn, readMetadata } from './read-metadata.js';

/** Where content blocks hold what the model wrote. */
const WRITTEN_KEYS = ['text', 'thinking', 'reasoning', 'refusal', 'data'];

export function outcomeOfResult({ generations, llmOutput }: ChatResult): ModelOutcome {
  // With `n` above 1, each choice repeats the usage of the whole call.
  const usage = usageOf(generations[0]);
  return {
    ...readMetadata([...generations.flatMap(placesOf), llmOutput], usage),
    ...outputOf(generations),
  };
}

export function outcomeOfChunks(chunks: readonly ChatGeneration[]): ModelOutcome {
  const places = chunks.flatMap(placesOf);
  const isCounted = finishReasonIn(places) !== undefined || usageOf(chunks.at(-1)) !== undefined;
  const counts = isCounted ? chunks.flatMap((chunk) => usageOf(chunk) ?? []) : [];
  // Totals come in parts, but Gemini repeats its cache reads in every chunk.
  const input_token_details = counts.findLast(
    (count) => count.input_token_details,
  )?.input_token_details;
  const usage = { ...counts.reduce(mergeUsageMetadata, mergeUsageMetadata()), input_token_details };
  return { ...readMetadata(places, usage), ...outputOf(chunks) };
}

export function hasContent({ message }: ChatGeneration): boolean {
  return textOf(message) !== '' || callsOf(message).length > 0;
}

export function hasFinishReason(generation: ChatGeneration): boolean {
  return finishReasonIn(placesOf(generation)) !== undefined;
}

/** The text, reasoning or data that one content block, or one change to a block, holds. */
export function writtenIn(block: unknown): string {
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
  const aside = ['reasoning_content', 'refusal'].map((key) => readProperty(additional_kwargs, key));
  return [content, aside].flat().map(writtenIn).join('');
}

function callsOf(message: BaseMessage): readonly { name?: string; args?: unknown }[] {
  if (AIMessageChunk.isInstance(message) && message.tool_call_chunks?.length) {
    return message.tool_call_chunks;
  }
  if (!AIMessage.isInstance(message)) return [];
  return [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
}

function usageOf(generation: ChatGeneration | undefined): UsageMetadata | undefined {
  const message = generation?.message;
  return AIMessage.isInstance(message) ? message.usage_metadata : undefined;
}

function placesOf({ message, generationInfo }: ChatGeneration): unknown[] {
  return [message.response_metadata, generationInfo, message.additional_kwargs];
}
