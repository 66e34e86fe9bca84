import type { ToolFailure, ToolInvocation } from '@agentrig/tools';
import { failure, failureFrom, untilAborted } from '@agentrig/tools/internal';
import type { Validator } from '../tool-policies.js';

/** Gives a failure if a `validate` of the tool throws or returns `false`. */
export async function validate<Context>(
  validators: readonly Validator<Context>[],
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<ToolFailure | undefined> {
  try {
    for (const validator of validators) {
      const verdict = await untilAborted(validator(args, invocation), invocation.signal);
      if (verdict === false) return failure('async-validation', 'The arguments were rejected.');
    }
    return undefined;
  } catch (thrown) {
    return failureFrom('async-validation', thrown, invocation.signal);
  }
}
