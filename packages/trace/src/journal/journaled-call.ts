// The calls of a durable run that are the application's own: its tools and its steps.

import type { CallScope, LiveCall } from './call-scope.js';
import type { CallDescription } from './entries.js';
import { checkStorable } from './journal-values.js';

/** A call as the journal is told of it. */
interface OwnCall<Result> extends Omit<CallDescription, 'input' | 'isStream' | 'replyKind'> {
  readonly input: unknown;
  /** For a result that may report a failure: what caused that, and the result without its cause. */
  failureIn?(result: Result): { readonly result: Result; readonly cause: unknown } | undefined;
  /** Puts the two together again. */
  withCause?(result: Result, cause: unknown): Result;
  /** The part of a result that is the application's, from which the path of a fault is counted. */
  dataIn?(result: Result): unknown;
  /** Hears that an earlier attempt paused at this call for a person's decision. */
  onSentForApproval?(): void;
}

/** Gives the outcome that the call had in an earlier attempt, or runs `live` and commits its outcome. */
export async function journaledCall<Result>(
  scope: CallScope,
  {
    input,
    failureIn,
    withCause,
    dataIn = (result) => result,
    onSentForApproval,
    ...description
  }: OwnCall<Result>,
  live: (call: LiveCall) => Promise<Result>,
): Promise<Result> {
  const { values } = scope.journal;
  const { kind, name } = description;
  const call = await scope.begin({ ...description, input: values.encode(input, kind) });
  if (call.past?.wait) onSentForApproval?.();
  if (call.isServed) {
    const [result, { failure }] = [call.value as Result, call];
    if (failure?.wasThrown) throw failure.error;
    return withCause && failure?.error !== undefined ? withCause(result, failure.error) : result;
  }

  const result = await live(call).catch((error) => call.fail(error, 'application'));
  const failed = failureIn?.(result);
  await call.end(() => {
    checkStorable(dataIn(result), `result of ${kind} '${name}'`);
    if (!failed) return { value: values.encode(result, name) };
    const cause = failed.cause !== undefined && values.encodeError(failed.cause, 'application');
    return { value: values.encode(failed.result, 'failure'), ...cause, failure: 'returned' };
  }, failed?.cause);
  return result;
}
