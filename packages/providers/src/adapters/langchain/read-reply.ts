// Reads what a reply shows, in each of its three forms: a whole result, chunks, and stream events.

import type { ModelOutcome, ModelUsage } from '@agentrig/internal/model-layer';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import {
  type AIMessageChunk,
  type BaseMessage,
  mergeUsageMetadata,
  type UsageMetadata,
} from '@langchain/core/messages';
import type { ChatGeneration, ChatResult } from '@langchain/core/outputs';

type ReplyFields = Partial<
  Pick<
    AIMessageChunk,
    'id' | 'tool_call_chunks' | 'tool_calls' | 'invalid_tool_calls' | 'usage_metadata'
  >
>;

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

function usageOf(generation: ChatGeneration | undefined): UsageMetadata | undefined {
  return fieldsOf(generation?.message).usage_metadata;
}

/** LangChain's `isInstance` walks the prototypes, which is too slow for each chunk of a stream. */
function fieldsOf(message: BaseMessage | undefined): ReplyFields {
  return message ?? {};
}

function placesOf({ message, generationInfo }: ChatGeneration): unknown[] {
  return [message.response_metadata, generationInfo, message.additional_kwargs];
}

export function outcomeOfEvents(events: readonly ChatModelStreamEvent[]): ModelOutcome {
  const finish = events.find((event) => event.event === 'message-finish');
  const places = [
    {
      normalized_finish_reason: finish?.normalizedFinishReason,
      finish_reason: finish?.finishReason,
    },
    finish?.responseMetadata,
    // Anthropic names the model only in an event of its own.
    ...events.flatMap((event) => (event.event === 'provider' ? [event.payload] : [])),
  ];
  return {
    ...readMetadata(places, finish?.usage),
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

/** Metadata as far as it can be trusted: any key may be absent, or hold more of the same. */
interface Metadata {
  readonly [key: string]: Metadata | undefined;
}

/** A function, not a list of keys, since this is read for each chunk and the engine caches by site. */
type Path = (metadata: Metadata) => unknown;

const FINISH_PATHS: readonly Path[] = [
  (place) => place.normalized_finish_reason,
  (place) => place.finish_reason,
  (place) => place.finishReason,
  (place) => place.stop_reason,
  (place) => place.stopReason,
  (place) => place.messageStop?.stopReason,
  (place) => place.done_reason,
];

/** Each integration spells the finish reason its own way, and puts it in its own place. */
export function finishReasonIn(places: readonly unknown[]): string | undefined {
  return textIn(places, FINISH_PATHS);
}

/** What the metadata of a reply says, wherever in `places` its integration put it. */
function readMetadata(
  places: readonly unknown[],
  usage: Partial<UsageMetadata> | undefined,
): Omit<ModelOutcome, 'output' | 'calledTools'> {
  return {
    model: textIn(places, [(place) => place.model_name, (place) => place.model]),
    serviceTier: textIn(places, [
      (place) => place.service_tier,
      (place) => place.usage?.service_tier,
    ]),
    finishReason: finishReasonIn(places),
    usage: toUsage(usage ?? {}, places),
  };
}

function toUsage(
  usage: Partial<UsageMetadata>,
  places: readonly unknown[],
): ModelUsage | undefined {
  const { input_tokens: inputTokens, output_tokens = 0, total_tokens = 0 } = usage;
  // Integrations write zeros where the provider reported nothing.
  if (!inputTokens) return rawUsageIn(places);
  return {
    inputTokens,
    // Gemini's reasoning is billed as output, yet shows only in the total.
    outputTokens: Math.max(output_tokens, total_tokens - inputTokens),
    cacheReadTokens: usage.input_token_details?.cache_read,
    cacheWriteTokens: usage.input_token_details?.cache_creation,
    cacheWrite1hTokens: countIn(places, [
      (place) => place.usage?.cache_creation?.ephemeral_1h_input_tokens,
    ]),
    reasoningTokens: usage.output_token_details?.reasoning,
  };
}

/** ChatGroq leaves a stream's usage as the provider sent it. */
function rawUsageIn(places: readonly unknown[]): ModelUsage | undefined {
  const count = (key: string): number | undefined =>
    countIn(places, [(place) => place.usage?.[key], (place) => place.x_groq?.usage?.[key]]);
  const inputTokens = count('prompt_tokens');
  return inputTokens ? { inputTokens, outputTokens: count('completion_tokens') ?? 0 } : undefined;
}

function textIn(places: readonly unknown[], paths: readonly Path[]): string | undefined {
  return firstIn(places, paths, isText);
}

function countIn(places: readonly unknown[], paths: readonly Path[]): number | undefined {
  return firstIn(places, paths, (value) => typeof value === 'number');
}

function firstIn<Value>(
  places: readonly unknown[],
  paths: readonly Path[],
  isWanted: (value: unknown) => value is Value,
): Value | undefined {
  for (const path of paths) {
    for (const place of places) {
      const value = place ? path(place as Metadata) : undefined;
      if (isWanted(value)) return value;
    }
  }
  return undefined;
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
