import type { Comparison, Difference } from '../compare/differences.js';
import { nearestDifference, showDifference } from '../compare/show-difference.js';
import type { CallDescription } from './entries.js';
import type { PastCall } from './history.js';

/** How a run differs from its journal, for a `RunChangedError`. */
export interface Change {
  readonly path: string;
  readonly explanation: string;
}

const ADVICE =
  "The call was not sent. If a clock, a random id or outside data is the cause, read it inside run.step. If the code has changed, use another run id, or pass onChange: 'continue' to match the calls by their order.";
const CHECKPOINT_ADVICE =
  ' If the graph has a checkpointer, call invoke(null) when run.isResumed is true.';

/** Explains a call that matches none of those that are `expected`. */
export function describeChange(
  call: CallDescription,
  expected: readonly PastCall[],
  comparison: Comparison,
): Change {
  const calls = expected.map(({ description }) => description);
  const alike = calls.filter(({ kind, name }) => kind === call.kind && name === call.name);
  const [next = call] = alike.length > 0 ? alike : calls;
  const advice = call.place ? ADVICE + CHECKPOINT_ADVICE : ADVICE;
  if (next.kind === 'model' && call.kind === 'model' && next.name !== call.name) {
    const difference = { path: '$.model', recorded: next.name, actual: call.name };
    return changeAt(difference, 'a model call', advice);
  }
  const inputs = alike.map(({ input }) => input);
  const difference = nearestDifference(inputs, call.input, comparison);
  if (difference) return changeAt(difference, labelOf(call), advice);
  return {
    path: '$',
    explanation: `it reached ${labelOf(call)} where it had ${labelOf(next)}. ${advice}`,
  };
}

export function changeAt(difference: Difference, subject: string, advice: string): Change {
  const { path } = difference;
  const { recorded, actual } = showDifference(difference);
  return {
    path,
    explanation: `${path} of ${subject} was ${recorded}, and is now ${actual}. ${advice}`,
  };
}

/** For a finished run, which makes no live call. */
export function describeAddition(call: CallDescription): Change {
  return {
    path: '$',
    explanation: `it has finished without the result of ${labelOf(call)}, and a finished run is only served. To do more work, use another run id.`,
  };
}

function labelOf({
  kind,
  name,
  isStream,
}: Pick<CallDescription, 'kind' | 'name' | 'isStream'>): string {
  return kind === 'model'
    ? `a ${isStream ? 'streamed ' : ''}call to model '${name}'`
    : `${kind} '${name}'`;
}
