import { count, toUsage } from '../../read/counts.js';
import type { UsageFormat } from '../../wire-format.js';

export const usage: UsageFormat = {
  isUsage: (value) => 'prompt_eval_count' in value || 'eval_count' in value,

  read: (counts) =>
    toUsage({
      inputTokens: count(counts.prompt_eval_count),
      outputTokens: count(counts.eval_count),
    }),
};
