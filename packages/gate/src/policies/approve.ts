import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolFailure, ToolInvocation } from '@agentrig/tools';
import { failure, failureFrom, reworded, untilAborted } from '@agentrig/tools/internal';
import type { Approver } from '../tool-policies.js';

/** Gives a denial, unless every `approve` of the tool returns `true` or `{ approved: true }`. */
export async function approve<Context>(
  approvers: readonly Approver<Context>[],
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<ToolFailure | undefined> {
  const denial = (why: unknown): string =>
    `[Approval Denied]: Tool '${invocation.toolName}' did not run. ${why || 'The call was not approved.'}`;
  try {
    for (const approver of approvers) {
      const decision = await untilAborted(approver(args, invocation), invocation.signal);
      if (decision === true || readProperty(decision, 'approved') === true) continue;
      const reason = typeof decision === 'string' ? decision : readProperty(decision, 'reason');
      return failure('denied', denial(reason));
    }
    return undefined;
  } catch (thrown) {
    const failed = failureFrom('denied', thrown, invocation.signal);
    return reworded(failed, denial(`Asking for approval failed: ${failed.error}`));
  }
}
