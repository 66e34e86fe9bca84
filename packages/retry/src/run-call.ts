import type { Plan } from './attempt.js';

/** Follows a plan until an attempt succeeds. */
export async function runCall<Value>(plan: Plan<Value | PromiseLike<Value>>): Promise<Value> {
  for (;;) {
    const attempt = await plan.begin(false);
    let failure: unknown;
    try {
      const value = await attempt.wait(plan.invoke(attempt.context));
      attempt.reportSuccess();
      return value;
    } catch (error) {
      attempt.reportFailure(error);
      failure = error;
    } finally {
      attempt.end();
    }
    await plan.recover(failure, attempt.isPastDeadline);
  }
}
