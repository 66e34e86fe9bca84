import { CostTracker } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import { TraceFileError, type TraceLine, Tracer } from '@agentrig/trace';
import {
  loadRecording,
  type Recording,
  Replayer,
  type ReplayOptions,
  type TapeCall,
} from '@agentrig/trace/replay';
import { UnguardedToolError } from './errors.js';
import { Lifetime } from './lifetime/lifetime.js';
import type { RunEnvironment } from './new-run.js';
import { readNotes } from './notes.js';
import type { RigReplayOptions } from './rig-options.js';
import { type LiveRun, newProgress } from './run.js';
import type { DoubtfulCall } from './unguarded/doubtful-call.js';

/** Knows whether the recorded run asked a model again after the call that has just been served. */
class CountingReplayer extends Replayer {
  modelCallsLeft: number;

  constructor(recording: Recording, options: ReplayOptions) {
    super(recording, options);
    this.modelCallsLeft = recording.calls.filter(({ kind }) => kind === 'model').length;
  }

  override call<Output>(call: TapeCall): Promise<Output> {
    if (call.kind === 'model') this.modelCallsLeft--;
    return super.call(call);
  }

  override stream<Chunk>(call: TapeCall): AsyncIterableIterator<Chunk> {
    if (call.kind === 'model') this.modelCallsLeft--;
    return super.stream(call);
  }
}

/** Calls `live` with a run that has nothing but the recording: no budget, no store and no file. */
export async function replayRun<Result>(
  source: string | URL | readonly TraceLine[],
  { runId, attempt, allowTools = [], ...options }: RigReplayOptions,
  { report, strays }: Pick<RunEnvironment, 'report' | 'strays'>,
  live: (run: LiveRun, onReturn: () => void) => Promise<Result>,
): Promise<Result> {
  const { recording, unguardedTools, hasLateCalls, hadStrays, showsGuarded, input } = readNotes(
    await loadRecording(source, { runId, attempt }).catch((error: unknown) => {
      throw asTraceFileError(error, source);
    }),
  );
  const tape = new CountingReplayer(recording, options);
  const id = recording.runId;

  function refuse(names: readonly string[]): void {
    const refused = [...new Set(names)].filter((name) => !allowTools.includes(name));
    if (refused.length === 0) return;
    run.progress.endedBy = new UnguardedToolError(refused);
    throw run.progress.endedBy;
  }

  /**
   * Only its name can vouch for a call that the run ended on, which it may never have made. Version 1
   * also took the name's word for a call that the application answered, as when a person rejects it.
   */
  function isTakenOnTrust({ isNameOnly, isNameKnown }: DoubtfulCall): boolean {
    return isNameOnly && isNameKnown && (tape.modelCallsLeft <= 0 || tape.rulesVersion === 1);
  }

  const progress = newProgress();
  let hasOutlastedCallback = false;
  const lifetime = new Lifetime(progress, async ({ status }) => {
    endReplay();
    if (tape.divergence) throw tape.divergence;
    // Version 1 ended a run with its callback, and never asked for the calls that came later.
    if (hasOutlastedCallback && hasLateCalls && status === 'ok' && tape.rulesVersion > 1)
      tape.finish();
  });
  const run: LiveRun = {
    id,
    input,
    scope: id,
    isScopePrivate: false,
    signals: [],
    traceFile: undefined,
    cost: new CostTracker(),
    tracer: new Tracer([], { runId: id }),
    isReplay: true,
    tape,
    progress,
    lifetime,
    report: (event) => report(event, run),
    onLateCall() {},
    onStray() {},
    onBypass: (name) => refuse([name]),
    onDoubtfulCalls(calls) {
      const unproven = calls.filter((call) => !showsGuarded(call));
      refuse(unproven.filter((call) => !isTakenOnTrust(call)).map(({ name }) => name));
      return unproven.map(({ name }) => name).filter((name) => !allowTools.includes(name));
    },
  };
  refuse(unguardedTools);
  const endReplay = strays.beginReplay({
    hadStrays,
    stop(error) {
      progress.endedBy ??= error;
    },
  });

  const result = await live(run, () => {
    // The calls of a stream that is read after the callback has returned are yet to be made.
    if (!hasLateCalls || tape.divergence) tape.finish();
  }).catch((error: unknown) => {
    throw tape.divergence ?? error;
  });
  hasOutlastedCallback = true;
  return result;
}

/** The system's own error says neither what was being read nor, for a folder, which path. */
function asTraceFileError(cause: unknown, source: unknown): unknown {
  if (readProperty(cause, 'syscall') === undefined) return cause;
  return new TraceFileError(
    `Cannot read ${source} (${describeThrown(cause)}). Pass the path of one run's trace, such as runs/<run id>.jsonl.`,
    { cause },
  );
}
