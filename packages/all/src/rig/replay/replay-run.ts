import { CostTracker } from '@agentrig/cost';
import { describeThrown } from '@agentrig/internal/describe-thrown';
import { readProperty } from '@agentrig/internal/unknown-values';
import { RunPausedError, TraceFileError, type TraceLine, Tracer } from '@agentrig/trace';
import { Playback } from '@agentrig/trace/internal';
import { loadRecording } from '@agentrig/trace/replay';
import { UnguardedToolError } from '../errors.js';
import { Lifetime } from '../lifetime/lifetime.js';
import type { RunEnvironment } from '../new-run.js';
import { readNotes } from '../notes.js';
import type { RigEvent, RigOptions, RigReplayOptions } from '../rig-options.js';
import { type LiveRun, newProgress } from '../run.js';
import type { DoubtfulCall } from '../unguarded/doubtful-call.js';
import { checkLiveParts, hasLiveParts, LiveParts, type ReplayHost } from './live-parts.js';
import type { ReplayReport } from './replay.js';

/** What a replay takes from its rig. */
type ReplayEnvironment = ReplayHost &
  Pick<RigOptions, 'prices'> &
  Pick<RunEnvironment, 'report' | 'strays' | 'cost' | 'warnAt'>;

/**
 * Calls `live` with a run that has nothing but the recording: no store, no file and, unless a model
 * may be asked, no budget.
 */
export async function replayRun<Result>(
  source: string | URL | readonly TraceLine[],
  options: RigReplayOptions,
  environment: ReplayEnvironment,
  onReport: (report: ReplayReport) => void,
  live: (run: LiveRun, onReturn: () => void) => Promise<Result>,
): Promise<Result> {
  const { runId, attempt, allowTools = [], tenant, context, budgetUsd } = options;
  const { match, ignore, normalize, redact, onWarning } = options;
  const notes = readNotes(
    await loadRecording(source, { runId, attempt, tenant }).catch((error: unknown) => {
      throw asTraceFileError(error, source);
    }),
  );
  const { recording, hasLateCalls, showsGuarded, wasSentForApproval } = notes;
  checkLiveParts(options, recording, environment);
  const progress = newProgress();
  const onStop = (error: Error): void => {
    progress.endedBy ??= error;
  };
  const matching = { match, ignore, normalize, redact, onWarning };
  const liveParts = hasLiveParts(options)
    ? new LiveParts(recording, matching, { ...options, wasSentForApproval, onStop })
    : undefined;
  const tape = liveParts?.tape ?? new Playback(recording, matching);
  const id = recording.runId;
  const report = (event: RigEvent): void => environment.report(event, run);
  onReport(tape.log);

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
    return isNameOnly && isNameKnown && (!tape.hasModelCallsLeft || tape.rulesVersion === 1);
  }

  function isLiveByName({ name, isNameOnly, isNameKnown }: DoubtfulCall): boolean {
    return isNameOnly && isNameKnown && liveParts?.isLive(name) === true;
  }

  let hasOutlastedCallback = false;
  const lifetime = new Lifetime(progress, async ({ status }) => {
    endReplay();
    // A store that is down has been reported, and is sent the spending again later.
    if (liveParts?.maySpend) await run.cost.flush().catch(() => {});
    if (tape.divergence) throw tape.divergence;
    // Version 1 ended a run with its callback, and never asked for the calls that came later.
    if (hasOutlastedCallback && hasLateCalls && status === 'ok' && tape.rulesVersion > 1)
      tape.finish();
  });
  const run: LiveRun = {
    id,
    input: notes.input,
    tenant,
    context,
    scope: id,
    isScopePrivate: false,
    signals: [],
    traceFile: undefined,
    cost: liveParts?.maySpend
      ? environment.cost.child({ budgetUsd, warnAt: environment.warnAt, onEvent: report })
      : new CostTracker({ prices: environment.prices }),
    tracer: new Tracer([], { runId: id }),
    isReplay: true,
    tape,
    liveParts,
    progress,
    lifetime,
    report,
    onLateCall() {},
    onStray() {},
    onBypass: (name) => refuse([name]),
    onDoubtfulCalls(calls) {
      const unproven = calls.filter((call) => !showsGuarded(call) && !isLiveByName(call));
      const unrecorded = unproven.find(
        ({ name, isNameOnly, isNameKnown }) =>
          isNameOnly && isNameKnown && !allowTools.includes(name),
      );
      if (unrecorded && liveParts?.hasLiveModel) throw liveParts.refuseUnrecorded(unrecorded.name);
      refuse(unproven.filter((call) => !isTakenOnTrust(call)).map(({ name }) => name));
      return unproven.map(({ name }) => name).filter((name) => !allowTools.includes(name));
    },
  };
  refuse(notes.unguardedTools);
  const endReplay = environment.strays.beginReplay({
    runId: id,
    hadStrays: notes.hadStrays,
    stop: onStop,
  });

  const result = await live(run, () => {
    // The calls of a stream that is read after the callback has returned are yet to be made.
    if (!hasLateCalls || tape.divergence) tape.finish();
  }).catch((error: unknown) => {
    // The recorded attempt rejected with its pause, however the framework had wrapped that.
    throw tape.divergence ?? RunPausedError.find(error) ?? error;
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
