import { middlewareForLayer, requireAiSdk } from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware } from 'ai';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/**
 * Reserves the worst case before each request and settles what was used after it. A request that
 * would pass a budget is not sent, and throws `BudgetExceededError`. List it after middleware that
 * retries or repairs, so that it sees every attempt.
 *
 * @example
 * const tracker = new CostTracker({ budgetUsd: 5 });
 * const model = wrapLanguageModel({ model: openai('gpt-4o-mini'), middleware: costMiddleware(tracker) });
 */
export function costMiddleware(
  tracker: CostMeter,
  options?: MeteringOptions,
): LanguageModelMiddleware {
  requireAiSdk();
  return middlewareForLayer(costLayer(tracker, options));
}
