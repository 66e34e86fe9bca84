import { type FallbackOptions, FallbackPlan } from './fallback-plan.js';
import type { RetryContext } from './retry-policy.js';
import { runCall } from './run-call.js';

/**
 * Calls each candidate in turn until one succeeds. It moves on when the trouble is the provider's:
 * an outage, a limit, a spent quota or exhausted retries. An abort or a spent budget ends it.
 *
 * @example
 * const text = await withFallback([
 *   ({ signal }) => retryCall(askClaude, { signal }),
 *   ({ signal }) => retryCall(askGpt, { signal }),
 * ]);
 */
export function withFallback<Candidate extends (context: RetryContext) => unknown>(
  candidates: readonly Candidate[],
  options?: FallbackOptions,
): Promise<Awaited<ReturnType<Candidate>>>;
export async function withFallback(
  candidates: readonly ((context: RetryContext) => unknown)[],
  options: FallbackOptions = {},
): Promise<unknown> {
  return runCall(new FallbackPlan(candidates, options));
}
