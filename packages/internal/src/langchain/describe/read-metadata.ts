import type { UsageMetadata } from '@langchain/core/messages';
import type { ModelOutcome, ModelUsage } from '../../model-layer.js';
import { readProperty } from '../../read-property.js';

const FINISH_PATHS = [
  'normalized_finish_reason',
  'finish_reason',
  'finishReason',
  'stop_reason',
  'stopReason',
  'messageStop.stopReason',
  'done_reason',
];

/** Each integration spells the finish reason its own way, and puts it in its own place. */
export function finishReasonIn(places: readonly unknown[]): string | undefined {
  return textIn(places, FINISH_PATHS);
}

/** What the metadata of a reply says, wherever in `places` its integration put it. */
export function readMetadata(
  places: readonly unknown[],
  usage: Partial<UsageMetadata> | undefined,
): Omit<ModelOutcome, 'output' | 'calledTools'> {
  return {
    model: textIn(places, ['model_name', 'model']),
    serviceTier: textIn(places, ['service_tier', 'usage.service_tier']),
    finishReason: finishReasonIn(places),
    usage: toUsage(usage ?? {}, places),
  };
}

function toUsage(
  usage: Partial<UsageMetadata>,
  places: readonly unknown[],
): ModelUsage | undefined {
  // Integrations write zeros where the provider reported nothing.
  if (!usage.input_tokens) return undefined;
  const hourly = valuesIn(places, ['usage.cache_creation.ephemeral_1h_input_tokens']);
  return {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens ?? 0,
    cacheReadTokens: usage.input_token_details?.cache_read,
    cacheWriteTokens: usage.input_token_details?.cache_creation,
    cacheWrite1hTokens: hourly.find((count) => typeof count === 'number'),
    reasoningTokens: usage.output_token_details?.reasoning,
  };
}

function textIn(places: readonly unknown[], paths: readonly string[]): string | undefined {
  return valuesIn(places, paths)
    .filter(Boolean)
    .find((value) => typeof value === 'string');
}

function valuesIn(places: readonly unknown[], paths: readonly string[]): unknown[] {
  return paths.flatMap((path) => {
    const keys = path.split('.');
    return places.map((place) => keys.reduce(readProperty, place));
  });
}
