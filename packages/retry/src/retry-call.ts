import { RetryPlan } from './retry-plan.js';
import type { RetryContext, RetryPolicy } from './retry-policy.js';
import { runCall } from './run-call.js';

/**
 * Calls `call`, and calls it again while it fails in a way that may heal. An error that will not
 * heal is rethrown as it is; giving up on one that may throws `RetryExhaustedError`.
 *
 * @example
 * const client = new OpenAI({ maxRetries: 0 });
 * const reply = await retryCall(
 *   ({ signal }) => client.chat.completions.create(request, { signal }),
 *   { maxAttempts: 4, deadlineMs: 60_000 },
 * );
 */
export function retryCall<Value>(
  call: (context: RetryContext) => Value | PromiseLike<Value>,
  policy: RetryPolicy = {},
): Promise<Value> {
  return runCall(() => new RetryPlan(call, policy));
}
