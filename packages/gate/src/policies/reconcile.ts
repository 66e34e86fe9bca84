import type { ToolInvocation } from '@agentrig/tools';
import { executeTool } from '@agentrig/tools/internal';
import type { GatedTool } from '../tool-policies.js';
import type { Call } from './call.js';
import { isOnceOutcome, type OnceOutcome } from './once-outcome.js';

/** For a tool with no `timeoutMs`. Equal calls wait for the answer too, so it must have a limit. */
const DEFAULT_TIMEOUT_MS = 10_000;

/** Asks the tool's `reconcile`. One that throws, hangs or gives anything else is no answer. */
export async function reconcile<Context>(
  call: Call<Context>,
  { reconcile: execute, timeoutMs = DEFAULT_TIMEOUT_MS }: GatedTool<Context>,
  args: unknown,
  invocation: ToolInvocation<Context>,
): Promise<OnceOutcome | undefined> {
  if (!execute) return undefined;
  const { data, reason } = await executeTool({ execute, timeoutMs }, args, invocation);
  if (isOnceOutcome(data)) {
    call.report({ type: 'gate.reconciled', happened: data.happened });
    return data;
  }
  const ownReason = data === undefined ? 'cannot_tell' : 'invalid_answer';
  const failedReason = reason === 'timeout' ? 'timeout' : 'threw';
  call.report({ type: 'gate.not_reconciled', reason: reason ? failedReason : ownReason });
  return undefined;
}
