// What the model is told in place of running a tool that must not run twice.

import { describeThrown } from '@agentrig/internal/describe-thrown';
import type { ToolFailure, ToolSuccess } from '@agentrig/tools';
import { failure, jsonText, withCauseOf } from '@agentrig/tools/internal';
import type { OnceId } from '../store/gate-store.js';

/** Ends the error of every call whose outcome is unknown, also after `maskError`. */
export const UNKNOWN_NOTICE =
  'The outcome is unknown: it may or may not have taken effect. Do not try it again, and say that it needs to be checked.';

/** Every store keeps JSON, so that a repeat reads the same from all of them. */
export function toStored(data: unknown): string | undefined {
  return data === undefined ? undefined : jsonText(data);
}

export function storedResult(stored: string | undefined): ToolSuccess {
  return { success: true, data: stored && JSON.parse(stored) };
}

export function repeatOf(stored: string | undefined): ToolSuccess {
  return { ...storedResult(stored), repeated: true };
}

export function outcomeUnknown(what: string): ToolFailure {
  return failure('outcome-unknown', `[Outcome Unknown]: ${what} ${UNKNOWN_NOTICE}`);
}

/** `state` completes a sentence about the earlier call. */
export function earlierCallUnknown({ toolName, key }: OnceId, state: string): ToolFailure {
  return outcomeUnknown(`An earlier call of tool '${toolName}' for '${key}' ${state}.`);
}

export function keyConflict({ toolName, key }: OnceId): ToolFailure {
  return failure(
    'key-conflict',
    `[Key Conflict]: Tool '${toolName}' was already called for '${key}' with other arguments, and runs only once for each. This call did not run.`,
  );
}

export function incomparable({ toolName, key }: OnceId): ToolFailure {
  return failure(
    'key-conflict',
    `[Key Conflict]: Tool '${toolName}' was already called for '${key}', and runs only once for each. The arguments hold a value that cannot be compared, so that call may have had others. This call did not run.`,
  );
}

export function storeUnavailable({ toolName }: OnceId, cause: unknown): ToolFailure {
  const error = `[Store Unavailable]: Tool '${toolName}' did not run, because the store that keeps it from running twice failed: ${describeThrown(cause)}. An earlier call for the same key may have run.`;
  return withCauseOf({ cause }, failure('store-unavailable', error));
}
