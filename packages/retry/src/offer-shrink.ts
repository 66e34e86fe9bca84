import { emit } from '@agentrig/internal/emit';
import type { Attempt } from './attempt.js';
import type { RecoveryOptions } from './retry-policy.js';

/** Runs the `onContextOverflow` hook within the limits of `scope`. True if the prompt was shrunk. */
export async function offerShrink(
  { onContextOverflow, onEvent }: RecoveryOptions,
  error: unknown,
  scope: Attempt,
): Promise<boolean> {
  if (!onContextOverflow) return false;
  if ((await scope.wait(onContextOverflow(error, scope.context))) === false) return false;
  emit(onEvent, { type: 'retry.context_overflow', attempt: scope.context.attempt });
  return true;
}
