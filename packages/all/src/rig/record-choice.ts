// Whether a run is recorded: always, never, only if it goes wrong, or as a function decides.

import { describeValue, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { isPromiseLike } from '@agentrig/internal/unknown-values';
import type { RecordMode, RigOptions, RunToRecord } from './rig-options.js';
import type { Run } from './run.js';

type RecordOption = RigOptions['record'];

export function checkRecord(record: RecordOption, trace: RigOptions['trace']): void {
  if (record && [trace ?? []].flat().length === 0) {
    throw invalidArgument("record needs somewhere to write. Add trace: 'runs', or a sink.");
  }
  if (record === undefined || isMode(record) || typeof record === 'function') return;
  throw mustBe('record', 'true or false, "on-error" or a function', record);
}

/** A function that fails must neither stop the run nor cause prompts to be written. */
export function recordModeFor(
  record: RecordOption,
  run: RunToRecord,
  onProblem: (problem: string) => void,
): RecordMode {
  if (typeof record !== 'function') return record ?? false;
  try {
    const mode: unknown = record(run);
    if (isMode(mode)) return mode;
    // An async function's rejection would otherwise end the process.
    if (isPromiseLike(mode)) Promise.resolve(mode).catch(() => {});
    onProblem(
      `The run is not recorded, because record must return true, false or "on-error", and gave ${describeValue(mode)}.`,
    );
  } catch (thrown) {
    onProblem(`The run is not recorded, because record threw: ${describeThrown(thrown)}`);
  }
  return false;
}

/** An inner run's calls are part of the recording of the run around it, so it has no choice of its own. */
export function checkInnerRecord(
  mode: RecordMode,
  outer: Run,
  onProblem: (problem: string) => void,
): void {
  const isRecorded = outer.tape !== undefined;
  if (isRecorded && mode === false) {
    throw invalidArgument(
      'A run inside a recorded run cannot be left out of its recording, which would then not replay. Set record: false on the outer run, or start this one inside a tool.',
    );
  }
  if (mode !== false && (!isRecorded || (mode === true && outer.heldRecording))) {
    onProblem('record has no effect on a run inside another. Set it on the outermost run.');
  }
}

/** Has a held recording written with the trace's next line. */
export function keepRecording({ heldRecording, report }: Run): void {
  heldRecording?.keep();
  if (!heldRecording?.isTooLarge) return;
  report({
    type: 'rig.trace_failed',
    error:
      "A run went wrong, but its recording was too large for record: 'on-error' to hold in memory. Use record: true for such runs.",
  });
}

function isMode(value: unknown): value is RecordMode {
  return typeof value === 'boolean' || value === 'on-error';
}
