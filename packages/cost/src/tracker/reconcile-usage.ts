import { isRecord } from '@agentrig/internal/unknown-values';
import type { Usage } from '@agentrig/providers';
import { checkCount } from '../pricing/check-usage.js';

/**
 * Mends the two ways in which real replies fail to add up, so that a paid call is not lost to them.
 * OpenRouter reports the same tokens as both written to a cache and read from it, and at times more
 * reasoning than output. Any other usage comes back as the same object, for `checkUsage` to judge.
 */
export function reconcileUsage(usage: Usage): Usage {
  return isRecord(usage) ? withoutCacheOverlap(withoutExcessReasoning(usage)) : usage;
}

/** The overlap counts as written, which is the dearer of the two. */
function withoutCacheOverlap(usage: Usage): Usage {
  const { inputTokens } = usage;
  const read = checkCount('usage.cacheReadTokens', usage.cacheReadTokens ?? 0);
  const written = checkCount('usage.cacheWriteTokens', usage.cacheWriteTokens ?? 0);
  const overlaps = Math.max(read, written) <= inputTokens && read + written > inputTokens;
  return overlaps ? { ...usage, cacheReadTokens: inputTokens - written } : usage;
}

function withoutExcessReasoning(usage: Usage): Usage {
  const reasoning = checkCount('usage.reasoningTokens', usage.reasoningTokens ?? 0);
  return reasoning > usage.outputTokens ? { ...usage, reasoningTokens: usage.outputTokens } : usage;
}
