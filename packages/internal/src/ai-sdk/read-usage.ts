import type { ModelUsage } from '../model-layer.js';
import { readProperty } from '../unknown-values.js';
import type { Finish } from './types.js';

/** The SDK's counts, with what it leaves in the provider's own. None if either total is missing. */
export function readUsage({ usage, providerMetadata }: Finish): ModelUsage | undefined {
  const { inputTokens: input, outputTokens: output } = usage;
  const inputTokens = count(input.total);
  const outputTokens = count(output.total);
  if (inputTokens === undefined || outputTokens === undefined) return undefined;
  const { anthropic, bedrock } = providerMetadata ?? {};
  const natives = [usage.raw, anthropic?.usage, bedrock?.usage];
  const cacheReadTokens = count(input.cacheRead);
  const cacheWriteTokens =
    count(input.cacheWrite) ??
    count(anthropic?.cacheCreationInputTokens) ??
    count(readProperty(bedrock?.usage, 'cacheWriteInputTokens'));
  // Under specification v2, which has no `noCache`, these two left the cache out of the total.
  const excludesCache = input.noCache === undefined && (anthropic ?? bedrock) !== undefined;
  return {
    inputTokens:
      inputTokens + (excludesCache ? (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0) : 0),
    outputTokens,
    cacheReadTokens,
    cacheWriteTokens,
    cacheWrite1hTokens: natives.map(writtenForAnHour).find((tokens) => tokens !== undefined),
    reasoningTokens: count(output.reasoning),
  };
}

function writtenForAnHour(native: unknown): number | undefined {
  const details = readProperty(native, 'cacheDetails');
  if (Array.isArray(details)) {
    const hourly = details.find((detail) => readProperty(detail, 'ttl') === '1h');
    return count(readProperty(hourly, 'inputTokens'));
  }
  return count(readProperty(readProperty(native, 'cache_creation'), 'ephemeral_1h_input_tokens'));
}

/** Older providers give `NaN` for a count that they lack. */
function count(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 ? value : undefined;
}
