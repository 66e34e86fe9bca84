import { readProperty } from './unknown-values.js';

/** Ends the walk even when a getter invents a new cause on every read. */
const MAX_CAUSES = 32;

/**
 * A client builds its error from a response and keeps only the headers, so that is where our
 * `fetch` leaves the cause. No real header has a colon in its name.
 */
export const CARRIED_CAUSE = 'agentrig:cause';

/** An error and all that it wraps through `cause` and the AI SDK's `lastError`, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const causes = [error];
  for (const outer of causes) {
    const carried = readProperty(readProperty(outer, 'headers'), CARRIED_CAUSE);
    const inners = [readProperty(outer, 'cause'), readProperty(outer, 'lastError'), carried];
    // The OpenAI Agents SDK's errors have no `cause`. A client's `error` is only the response's body.
    if (readProperty(outer, 'name') === 'ToolCallError') inners.push(readProperty(outer, 'error'));
    for (const inner of inners) {
      if (inner != null && causes.length < MAX_CAUSES && !causes.includes(inner)) {
        causes.push(inner);
      }
    }
  }
  return causes;
}

/** Matches on `code`, since `instanceof` fails when two versions of a package are installed. */
export function findInCauses<Found extends { readonly code: string }>(
  error: unknown,
  code: Found['code'],
): Found | undefined {
  return causesOf(error).find((cause): cause is Found => readProperty(cause, 'code') === code);
}
