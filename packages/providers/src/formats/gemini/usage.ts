import { count, sum, toUsage } from '../../read/counts.js';
import type { UsageFormat } from '../../wire-format.js';

export const usage: UsageFormat = {
  isUsage: (value) => 'promptTokenCount' in value || 'candidatesTokenCount' in value,

  read: (counts) =>
    toUsage({
      inputTokens: sum(counts.promptTokenCount, counts.toolUsePromptTokenCount),
      outputTokens: sum(counts.candidatesTokenCount, counts.thoughtsTokenCount),
      cacheReadTokens: count(counts.cachedContentTokenCount),
      reasoningTokens: count(counts.thoughtsTokenCount),
    }),
};
