import { emit } from '@agentrig/internal/emit';
import { Attempt } from './attempt.js';
import type { RecoveryOptions } from './retry-policy.js';

/** Runs the `onContextOverflow` hook within the call's limits. True if the prompt was shrunk. */
export async function offerShrink(
  { onContextOverflow, onEvent, signal }: RecoveryOptions,
  error: unknown,
  attempt: number,
  deadlineAt?: number,
): Promise<boolean> {
  if (!onContextOverflow) return false;
  const scope = new Attempt(attempt, { signal }, false, deadlineAt);
  try {
    if ((await scope.wait(onContextOverflow(error, scope.context))) === false) return false;
  } finally {
    scope.end();
  }
  emit(onEvent, { type: 'retry.context_overflow', attempt });
  return true;
}
