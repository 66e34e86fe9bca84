import { printable } from '@agentrig/internal/printable';
import type { Comparison, Difference } from '../compare/differences.js';
import { nearestDifference, showDifference, showValue } from '../compare/show-difference.js';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored } from '../encoding/stored.js';
import { REDACTED } from '../format.js';
import { ReplayDivergenceError } from './replay-errors.js';

/** A call in the form in which calls are compared. */
export interface Comparable {
  readonly kind: string;
  readonly name: string;
  readonly isStream: boolean;
  readonly input: Stored;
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
  return divergence(
    'unrecorded_call',
    call,
    { path: '$', recorded: undefined, actual: call.input },
    `Replay diverged: ${label(call)} was called with ${showValue(call.input)}, but ${expected}. Undo the change, or record the run again.`,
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
