import { middlewareForLayer, requireAiSdk } from '@agentrig/providers/internal/ai-sdk';
import type { LanguageModelMiddleware } from 'ai';
import { costLayer } from './cost-layer.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/**
 * Reserves money before each request, and counts the real cost afterwards. A request that does not
 * fit a budget is not sent, and throws `BudgetExceededError`. List this after middleware that
 * retries or repairs, so that it counts every attempt. Each backup model of a fallback needs it
 * too.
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
