import { describeValue } from '@agentrig/internal/arguments';
import type { ToolFailure } from '@agentrig/tools';
import { failure, failureFrom, reworded, untilAborted } from '@agentrig/tools/internal';
import type { PolicedTool } from '../../combine-policies.js';
import type { GatedCall } from '../../gated-call.js';

/** The key as text, unless it is of a kind that unrelated calls would share. */
export function keyText(key: unknown): string | undefined {
  if (typeof key === 'string') return key.trim() === '' ? undefined : key;
  return typeof key === 'bigint' || Number.isFinite(key) ? String(key) : undefined;
}

/** Asks the tool's `once` for this call's key. */
export async function businessKey<Context>(
  { args, invocation }: GatedCall<Context>,
  tool: PolicedTool<Context>,
): Promise<string | ToolFailure> {
  const refusal = `[Invalid Key]: Tool '${tool.name}' did not run, because its once key`;
  try {
    const key = await untilAborted(tool.once?.(args, invocation), invocation.signal);
    const expectation = `must be a number or non-empty text, got ${describeValue(key)}.`;
    return keyText(key) ?? failure('invalid-key', `${refusal} ${expectation}`);
  } catch (thrown) {
    const failed = failureFrom('invalid-key', thrown, invocation.signal);
    return reworded(failed, `${refusal} could not be made: ${failed.error}`);
  }
}
