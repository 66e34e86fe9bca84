import {
  type AIMessageChunk,
  type BaseMessage,
  mergeUsageMetadata,
  type UsageMetadata,
} from '@langchain/core/messages';
import type { ChatGeneration, ChatResult } from '@langchain/core/outputs';
import type { ModelOutcome } from '../../model-layer.js';
import { isRecord } from '../../unknown-values.js';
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
  const text = typeof content === 'string' ? content : content.map(writtenIn).join('');
  return (
    text + writtenIn(additional_kwargs.reasoning_content) + writtenIn(additional_kwargs.refusal)
  );
}

function callsOf(message: BaseMessage): readonly { name?: string; args?: unknown }[] {
  const { tool_call_chunks = [], tool_calls = [], invalid_tool_calls = [] } = fieldsOf(message);
  return tool_call_chunks.length > 0 ? tool_call_chunks : [...tool_calls, ...invalid_tool_calls];
}

function usageOf(generation: ChatGeneration | undefined): UsageMetadata | undefined {
  return fieldsOf(generation?.message).usage_metadata;
}

/** LangChain's `isInstance` walks the prototypes, which is too slow for each chunk of a stream. */
function fieldsOf(message: BaseMessage | undefined): Partial<AIMessageChunk> {
  return Object(message);
}

function placesOf({ message, generationInfo }: ChatGeneration): unknown[] {
  return [message.response_metadata, generationInfo, message.additional_kwargs];
}
