import { readProperty } from '@agentrig/internal/unknown-values';
import type { ToolFailure, ToolInvocation } from '@agentrig/tools';
import { failure, failureFrom, reworded, untilAborted } from '@agentrig/tools/internal';
import type { ApprovalRule, Approver } from '../tool-policies.js';
import type { Call } from './call.js';

const OUTSIDE_RUN = {
  where: 'outside a durable run',
  fix: 'Make the call in rig.run({ id, durable: true }), or decide at once with approve.',
};
const INSIDE_TOOL = {
  where: 'inside another tool that cannot run again',
  fix: 'Mark that tool as idempotent, without once, so that the run can enter it again after the pause.',
};

/** Gives a denial, unless every `approve` of the tool returns `true` or `{ approved: true }`. */
export async function approve<Context>(
  approvers: readonly Approver<Context>[],
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<ToolFailure | undefined> {
  try {
    for (const approver of approvers) {
      const decision = await untilAborted(approver(args, invocation), invocation.signal);
      if (decision === true || readProperty(decision, 'approved') === true) continue;
      const reason = typeof decision === 'string' ? decision : readProperty(decision, 'reason');
      return failure('denied', denial(invocation, reason));
    }
    return undefined;
  } catch (thrown) {
    return denialFrom(thrown, invocation);
  }
}

/**
 * Gives a denial, unless the call needs no person's approval or has it. A durable run that has no
 * decision yet pauses here.
 */
export async function askPerson<Context>(
  rules: readonly ApprovalRule<Context>[] = [],
  args: unknown,
  { invocation, durable, report, warn }: Call<Context>,
): Promise<ToolFailure | undefined> {
  try {
    const isNeeded = durable?.wasSentForApproval || (await needsApproval(rules, args, invocation));
    if (!isNeeded) return undefined;
  } catch (thrown) {
    return denialFrom(thrown, invocation);
  }
  if (durable && durable.canPause !== false) {
    const { approved, reason } = durable.decisionOn(args);
    return approved ? undefined : failure('denied', denial(invocation, reason));
  }
  const { where, fix } = durable ? INSIDE_TOOL : OUTSIDE_RUN;
  const why = `It needs a person's approval, which cannot be waited for ${where}.`;
  report({ type: 'gate.approval_unavailable' });
  warn(`A call of '${invocation.toolName}' was refused. ${why} ${fix}`);
  return failure('denied', denial(invocation, why));
}

/** Only `false` lets a call through, since a rule that returns nothing may have a bug. */
async function needsApproval<Context>(
  rules: readonly ApprovalRule<Context>[],
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<boolean> {
  for (const rule of rules) {
    if ((await untilAborted(rule(args, invocation), invocation.signal)) !== false) return true;
  }
  return false;
}

function denial({ toolName }: ToolInvocation, why: unknown): string {
  return `[Approval Denied]: Tool '${toolName}' did not run. ${why || 'The call was not approved.'}`;
}

function denialFrom(thrown: unknown, invocation: ToolInvocation): ToolFailure {
  const failed = failureFrom('denied', thrown, invocation.signal);
  return reworded(failed, denial(invocation, `Asking for approval failed: ${failed.error}`));
}
