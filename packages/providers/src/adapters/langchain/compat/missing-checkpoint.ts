// LangGraph has no public way to tell this failure. If its name changed, a run that crashed before its
// graph's first checkpoint would fail with that error, having made no call.
// Tested on @langchain/langgraph 1.7.5.

import { readProperty } from '@agentrig/internal/unknown-values';

/** Whether a graph was told to go on, with `invoke(null)`, and has no checkpoint to go on from. */
export function isMissingCheckpoint(error: unknown): boolean {
  return readProperty(error, 'name') === 'EmptyInputError';
}
