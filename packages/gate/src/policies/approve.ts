import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolFailure } from '@agentrig/tools';
import { failure, failureFrom, reworded, untilAborted } from '@agentrig/tools/internal';
import type { PolicedTool } from '../combine-policies.js';
import type { GatedCall } from '../gated-call.js';

/** The denial, unless every approver says yes in so many words. */
export async function approve<Context>(
  { args, invocation }: GatedCall<Context>,
  { name, approvers }: PolicedTool<Context>,
): Promise<ToolFailure | undefined> {
  const denial = (why: unknown): string =>
    `[Approval Denied]: Tool '${name}' did not run. ${why || 'The call was not approved.'}`;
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
