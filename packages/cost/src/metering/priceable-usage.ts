import type { ModelUsage } from '@agentrig/internal/model-layer';

/**
 * Counts that the tracker will take, so that a paid reply is not lost to those it would refuse.
 * Doubt is settled on the dearer side. Sound usage comes back as the same object.
 */
export function priceableUsage(usage: ModelUsage | undefined): ModelUsage | undefined {
  if (!usage || !hasCounts(usage)) return undefined;
  const { inputTokens, cacheReadTokens: read = 0, cacheWriteTokens = 0 } = usage;
  const written = Math.max(cacheWriteTokens, usage.cacheWrite1hTokens ?? 0);
  // An input that is less than one of its parts was counted without the cache.
  const excludesCache = Math.max(read, written) > inputTokens;
  if (!excludesCache && written === cacheWriteTokens) return usage;
  return {
    ...usage,
    inputTokens: excludesCache ? inputTokens + read + written : inputTokens,
    cacheWriteTokens: written,
  };
}

function hasCounts({ inputTokens, outputTokens, ...parts }: ModelUsage): boolean {
  return [inputTokens, outputTokens, ...Object.values(parts).map((part) => part ?? 0)].every(
    (count) => Number.isFinite(count) && count >= 0,
  );
}
