import { idleSignal } from './idle-signal.js';
import { checkRetryArguments } from './policy-checks.js';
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
  try {
    checkRetryArguments(call, policy);
  } catch (error) {
    return Promise.reject(error);
  }
  if (policy.signal || policy.deadlineMs || policy.attemptTimeoutMs || policy.throttle) {
    return runCall(new RetryPlan(call, policy));
  }
  // Nothing can end or delay this attempt, and most succeed, so the plan is made only if needed.
  // It is not an `async` function because that costs measurably more.
  const recover = (error: unknown): Promise<Value> => {
    const plan = new RetryPlan(call, policy);
    return plan.recover(error, false).then(() => runCall(plan));
  };
  try {
    return Promise.resolve(call({ attempt: 1, signal: idleSignal() })).then(undefined, recover);
  } catch (error) {
    return recover(error);
  }
}
