import { readProperty } from './read-property.js';

/** Ends the walk even when a getter invents a new cause on every read. */
const MAX_CAUSES = 32;

/** An error and all that it wraps through `cause` and the AI SDK's `lastError`, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const causes = [error];
  for (const outer of causes) {
    for (const inner of [readProperty(outer, 'cause'), readProperty(outer, 'lastError')]) {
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
