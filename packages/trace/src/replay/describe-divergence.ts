import { printable } from '@agentrig/internal/printable';
import type { Comparison, Difference } from '../compare/differences.js';
import { nearestDifference, showDifference, showValue } from '../compare/show-difference.js';
import { decodeValue } from '../encoding/decode-value.js';
import { encodeValue } from '../encoding/encode-value.js';
import type { Stored } from '../encoding/stored.js';
import { REDACTED } from '../format.js';
import { ReplayDivergenceError } from './replay-errors.js';

/** A call in the form in which calls are compared. */
export interface Comparable {
  readonly kind: string;
  readonly name: string;
  readonly isStream: boolean;
  readonly input: Stored;
  /** The input before `normalize`. */
  readonly givenInput: Stored;
  /** Paths in the input whose data cannot be stored. */
  readonly uncompared: readonly string[];
}

export function isSameTarget(a: Comparable, b: Comparable): boolean {
  return a.kind === b.kind && a.name === b.name && a.isStream === b.isStream;
}

/** Explains a call that matches none of those left in the recording. */
export function unmatchedCall(
  call: Comparable,
  remaining: readonly Comparable[],
  comparison: Comparison,
): ReplayDivergenceError {
  const inputs = remaining.filter((other) => isSameTarget(other, call)).map(({ input }) => input);
  const difference = nearestDifference(inputs, call.input, comparison);
  if (difference) return differentInput(call, difference);

  const [next] = remaining;
  const expected = next
    ? `the next recorded call is to ${label(next)}`
    : 'the recording has no calls left';
  return unrecorded(
    call,
    `Replay diverged: ${label(call)} was called with ${showValue(call.input)}, but ${expected}. Undo the change, or record the run again.`,
  );
}

/** Explains a call that a run which never ended did not get as far as. */
export function pastTheEnd(call: Comparable): ReplayDivergenceError {
  return unrecorded(
    call,
    `The recording ends here: its run was killed or is still going, and has no outcome for ${label(call)}. If the run was resumed, replay a later attempt. Otherwise record it again.`,
  );
}

export function unreadableReply(call: Comparable, next: Comparable): ReplayDivergenceError {
  const why =
    call.isStream === next.isStream
      ? 'It is in the format of another provider, API or framework.'
      : 'One of the two is streamed, and the other is not.';
  return unrecorded(
    call,
    `Replay diverged: ${label(call)} cannot read the recorded reply of ${label(next)}. ${why} Use liveModel, or record the run again.`,
  );
}

/** Explains a tool call that would have to run. `nearest` is how it differs from a recorded one. */
export function unanswerableCall(
  call: Comparable,
  nearest: 'refused' | 'unrecorded' | ReplayDivergenceError,
): ReplayDivergenceError {
  const lacks = `Replay diverged: ${label(call)} was called with ${showValue(call.input)}, and the recording has no result for that.`;
  const advice = 'The tool did not run. Name it in liveTools, or record the run again.';
  if (nearest === 'unrecorded') return unrecorded(call, `${lacks} ${advice}`);
  if (nearest === 'refused') {
    return unrecorded(
      call,
      `${lacks} The recorded call was refused, but the policies now allow it. ${advice}`,
    );
  }
  const { path, recorded } = nearest;
  const message = `${lacks} The nearest call had ${showValue(encodeValue(recorded))} at ${path}, which \`ignore\` can let pass. ${advice}`;
  return new ReplayDivergenceError(printable(message), nearest);
}

/** Explains a tool call that was tried again, and no longer succeeds or fails as it did. */
export function differentOutcome(call: Comparable, difference: Difference): ReplayDivergenceError {
  const { recorded, actual } = showDifference(difference);
  return divergence(
    'different_outcome',
    call,
    difference,
    `Replay diverged at ${difference.path} in the result of ${label(call)}: recorded ${recorded}, now ${actual}. If that is the change under test, pass match: 'order' and assert on toolCalls.`,
  );
}

export function missingCall(call: Comparable, count: number): ReplayDivergenceError {
  const others = count > 1 ? `, nor were ${count - 1} more` : '';
  return divergence(
    'missing_call',
    call,
    { path: '$', recorded: call.input, actual: undefined },
    `Replay ended early: the recorded call to ${label(call)} with ${showValue(call.input)} was never made${others}. Undo the change, or record the run again.`,
  );
}

function differentInput(call: Comparable, difference: Difference): ReplayDivergenceError {
  const { recorded, actual } = showDifference(difference);
  const advice = JSON.stringify(difference.recorded)?.includes(REDACTED)
    ? 'If the tracer had its own `redact` rules, give the replayer the same.'
    : 'If it changes on every run, use `ignore` or `normalize`. Otherwise record the run again.';
  return divergence(
    'different_input',
    call,
    difference,
    `Replay diverged at ${difference.path} in the input of ${label(call)}: recorded ${recorded}, now ${actual}. ${advice}`,
  );
}

function unrecorded(call: Comparable, message: string): ReplayDivergenceError {
  const whole = { path: '$', recorded: undefined, actual: call.input };
  return divergence('unrecorded_call', call, whole, message);
}

function divergence(
  reason: ReplayDivergenceError['reason'],
  { kind, name }: Comparable,
  { path, recorded, actual }: Difference,
  message: string,
): ReplayDivergenceError {
  return new ReplayDivergenceError(printable(message), {
    reason,
    call: { kind, name },
    path,
    recorded: decodeValue(recorded),
    actual: decodeValue(actual),
  });
}

function label({ kind, name, isStream }: Comparable): string {
  return `${kind} ${name}${isStream ? ' (streamed)' : ''}`;
}
