// Reads what a reply was billed, in each of its three forms.

import type { ModelUsage } from '@agentrig/internal/model-billing';
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import type { AIMessageChunk, UsageMetadata } from '@langchain/core/messages';
import type { ChatGeneration, ChatResult } from '@langchain/core/outputs';
import { asFields, asList, type Fields } from '../../fields.js';
import {
  type Bill,
  billOf,
  billOfStream,
  billOfUsage,
  joinBills,
  withoutCounts,
} from '../../read/bill.js';
import { sum } from '../../read/counts.js';
import { formatOfUsage } from '../../read/find-usage.js';
import { totalUsage } from './compat/installed-core.js';
import { wireResponseOf } from './compat/wire-tap.js';
import { finishReasonIn, placesOf, placesOfEvents, placesOfResult, textIn } from './metadata.js';

export function billingOfResult(result: ChatResult): Bill {
  // With `n` above 1, each choice repeats the usage of the whole call.
  const kept = billOfMetadata(placesOfResult(result), usageOf(result.generations[0]));
  // A model may make further requests that the tap does not see, and add them to its metadata.
  return joinBills(billOf(wireResponseOf(result) ?? {}), kept);
}

export function billingOfChunks(chunks: readonly ChatGeneration[]): Bill {
  const places = chunks.flatMap(placesOf);
  const counts = chunks.flatMap((chunk) => usageOf(chunk) ?? []);
  // Totals come in parts, but Gemini repeats its cache reads in every chunk.
  const input_token_details = counts.findLast(
    (count) => count.input_token_details,
  )?.input_token_details;
  const usage = { ...totalUsage(counts), input_token_details };
  const endsInUsage = usageOf(chunks.at(-1)) !== undefined;
  return readStream(wireResponseOf(chunks[0]), places, usage, endsInUsage);
}

export function billingOfEvents(events: readonly ChatModelStreamEvent[]): Bill {
  const finish = events.find((event) => event.event === 'message-finish');
  const places = placesOfEvents(events);
  return readStream(wireResponseOf(events[0]), places, finish?.usage, finish !== undefined);
}

function usageOf(generation: ChatGeneration | undefined): UsageMetadata | undefined {
  return (generation?.message as AIMessageChunk | undefined)?.usage_metadata;
}

/** The provider's own counts come first, since the chunks' add up to too much if it repeats them. */
function readStream(
  tapped: Fields | undefined,
  places: readonly unknown[],
  usage: Partial<UsageMetadata> | undefined,
  endsInUsage: boolean,
): Bill {
  const response = tapped ?? {};
  const onWire = billOfStream(response);
  const bill = onWire.usage ? onWire : joinBills(onWire, billOfMetadata(places, usage));
  // Some models give no finish reason. Gemini does, and has running totals on every chunk before it.
  const isFinal = finishReasonIn(places) !== undefined || (endsInUsage && !response.usageMetadata);
  return isFinal ? bill : withoutCounts(bill);
}

/** All that there is in a replay, or of an integration that cannot be tapped. */
function billOfMetadata(places: readonly unknown[], metadata: Partial<UsageMetadata> = {}): Bill {
  const usage = toUsage(metadata);
  return joinBills(billOf(keptResponse(places, usage)), billOfUsage(usage));
}

/** As much of the provider's response as the metadata holds, wherever in `places` that is. */
function keptResponse(places: readonly unknown[], usage: ModelUsage): Fields {
  const all = asList(places);
  const model = textIn(places, [(place) => place.model_name, (place) => place.model]);
  const counts = all.map(rawUsageIn).findLast((raw) => Object.keys(raw).length > 0) ?? {};
  return {
    ...all.findLast(({ object }) => object === 'response'),
    model,
    modelVersion: model,
    service_tier: textIn(places, [(place) => place.service_tier]),
    usage: formatOfUsage(counts) ? counts : withTotals(counts, usage),
    candidates: all.filter(({ groundingMetadata }) => groundingMetadata),
  };
}

function rawUsageIn({ usage, x_groq, metadata }: Fields): Fields {
  return asFields(usage ?? asFields(x_groq ?? metadata).usage);
}

/** ChatAnthropic takes the two totals out of a stream's usage, and others keep no usage at all. */
function withTotals(counts: Fields, { inputTokens, outputTokens }: ModelUsage): Fields {
  const cached = sum(counts.cache_read_input_tokens, counts.cache_creation_input_tokens) ?? 0;
  return { ...counts, input_tokens: inputTokens - cached, output_tokens: outputTokens };
}

/** LangChain's own counts. Integrations write zeros where the provider reported nothing. */
function toUsage(usage: Partial<UsageMetadata>): ModelUsage {
  const { input_tokens: inputTokens = 0, output_tokens = 0, total_tokens = 0 } = usage;
  const { input_token_details: input, output_token_details: output } = usage;
  return {
    inputTokens,
    // Gemini's reasoning is billed as output, yet shows only in the total.
    outputTokens: Math.max(output_tokens, inputTokens && total_tokens - inputTokens),
    cacheReadTokens: input?.cache_read,
    cacheWriteTokens: input?.cache_creation,
    reasoningTokens: output?.reasoning,
    audioInput: input?.audio || undefined,
    audioOutput: output?.audio || undefined,
    imageInput: input?.image || undefined,
    imageOutput: output?.image || undefined,
  };
}
