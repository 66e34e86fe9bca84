import { describeThrown } from '@agentrig/internal/describe-thrown';
import { nearestNames } from '@agentrig/internal/nearest-names';
import { isRunStop } from '@agentrig/internal/run-stop';
import { isControlFlow } from '@agentrig/internal/unknown-values';

const STACK_FRAME = /^[ \t]+at .*(?::\d+|<anonymous>|native|index \d+)\)?[ {]*(?:\r?\n|$)/gm;
const MASKED = 'The call failed, and the details are withheld.';

interface Failure<Reason> {
  readonly success: false;
  readonly reason: Reason;
  readonly error: string;
}

/** The result of a tool call that failed for this reason. */
export function failure<const Reason extends string>(
  reason: Reason,
  error: string,
): Failure<Reason> {
  return { success: false, reason, error };
}

/**
 * Turns a throw into a failure that keeps the thrown value and reads without a stack.
 * The caller's abort, a framework's control flow and what stops a durable run are thrown on.
 */
export function failureFrom<const Reason extends string>(
  reason: Reason,
  thrown: unknown,
  signal: AbortSignal | undefined,
): Failure<Reason> {
  if (isControlFlow(thrown) || isRunStop(thrown)) throw thrown;
  signal?.throwIfAborted();
  const error = describeThrown(thrown).replace(STACK_FRAME, '').trimEnd();
  return withCauseOf({ cause: thrown }, failure(reason, error));
}

/** Hands on `cause`, unenumerable as on an Error, so that serialising a result leaks nothing. */
export function withCauseOf<Target extends object>(source: object, target: Target): Target {
  if (!('cause' in source)) return target;
  return Object.defineProperty(target, 'cause', { value: source.cause, enumerable: false });
}

/** The same failure in other words. */
export function reworded<Failed extends Failure<string>>(failed: Failed, error: string): Failed {
  return withCauseOf(failed, { ...failed, error });
}

/** Applies the user's mask. One that is broken hides everything, since it was there to hide. */
export async function masked<Failed extends Failure<string>, Call>(
  failed: Failed,
  call: Call,
  mask: (failed: Failed, call: Call) => unknown,
): Promise<Failed> {
  try {
    const text = await mask(failed, call);
    return text === undefined ? failed : reworded(failed, typeof text === 'string' ? text : MASKED);
  } catch {
    return reworded(failed, MASKED);
  }
}

/** Helps a model that named a tool which does not exist. */
export function unknownToolHint(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'No tools are available.';
  // Models often put a namespace in front, as in `functions.refund`.
  const bare = String(name).split(/[.:/]/).at(-1) ?? '';
  const [nearest] = [String(name), bare].flatMap((form) => nearestNames(form, known, 1));
  return `${nearest ? `Did you mean '${nearest}'? ` : ''}Available tools: ${known.join(', ')}.`;
}
