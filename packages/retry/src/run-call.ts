import { Attempt, type Plan } from './attempt.js';

/** Follows a plan until an attempt succeeds. Takes a factory, so that a bad option is a rejection. */
export async function runCall<Value>(
  createPlan: () => Plan<Value | PromiseLike<Value>>,
): Promise<Value> {
  const plan = createPlan();
  for (;;) {
    const begun = plan.begin(false);
    const attempt = begun instanceof Attempt ? begun : await begun;
    let failure: unknown;
    try {
      const value = await attempt.wait(plan.invoke(attempt.context));
      attempt.permit?.report();
      return value;
    } catch (error) {
      attempt.reportFailure(error);
      failure = error;
    } finally {
      attempt.permit?.release();
    }
    await plan.recover(failure, attempt);
  }
}
