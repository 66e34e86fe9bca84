import { addRulesSource } from '@agentrig/internal/ambient-rules';
import { invalidArgument } from '@agentrig/internal/arguments';
import { asyncVariable, hasAsyncContext } from '@agentrig/internal/async-context';
import { findInCauses } from '@agentrig/internal/causes';
import { RULES_VERSION } from '@agentrig/internal/rules-version';
import { anySignal, type JoinedSignal, onAbort } from '@agentrig/internal/signals';
import type { CallScope, HeldRecording, RunJournal } from '@agentrig/trace/internal';
import type { CallTape } from '@agentrig/trace/replay';
import { amongOtherRigs, checkDurableRunAround } from './durable/other-rigs.js';
import type { Lifetime } from './lifetime/lifetime.js';
import type { RunWatch } from './queue-watch.js';
import type { LiveParts } from './replay/live-parts.js';
import type { RigEvent, RunOptions } from './rig-options.js';
import type { RigRun } from './rig-run.js';
import type { RunReport } from './run-report.js';
import type { StrayReason } from './stray-calls.js';
import type { DoubtfulCall } from './unguarded/doubtful-call.js';
import { ToolTally } from './unguarded/tool-tally.js';

/** A run as the rig's layers and its gate see it. */
export interface Run
  extends Pick<RigRun, 'id' | 'scope' | 'traceFile' | 'cost' | 'tracer'>,
    Pick<RunOptions, 'tenant' | 'context' | 'input'> {
  /** Its own signal, and those of the runs around it. */
  readonly signals: readonly AbortSignal[];
  /** No other run can name its scope, so the gate may forget that at its end. */
  readonly isScopePrivate: boolean;
  readonly isReplay: boolean;
  /** Records the run's calls, or replays them. */
  readonly tape: CallTape | undefined;
  /** What a replay really runs, if anything. */
  readonly liveParts?: LiveParts | undefined;
  /** Set under `record: 'on-error'`. */
  readonly heldRecording?: HeldRecording | undefined;
  /** How this attempt is going. Absent in a replay's outermost run. */
  readonly attempt?: RunReport | undefined;
  /** The journal of the durable run that this is, or is a part of. */
  readonly durable?: RunJournal | undefined;
  /** As `run.isResumed`. */
  readonly isResumed?: boolean | undefined;
  /** Where in that journal its calls go. Absent for those that a model call makes inside itself. */
  readonly callScope?: CallScope | undefined;
  readonly progress: RunProgress;
  /** Absent for the calls outside any run. */
  readonly lifetime?: Lifetime | undefined;
  readonly outer?: Run | undefined;
  /** Present if its outermost run has a tenant. */
  readonly queueWatch?: RunWatch | undefined;
  /** Hears of a call that has left its own run, and throws if it must not be made. */
  onStray(reason: StrayReason): void;
  /** Sends an event to the run's trace and to the rig's listener. */
  report(event: RigEvent): void;
  /**
   * Hears of the calls in a reply whose tools may not go through the rig. A replay throws if one
   * would really run, and gives the names of those that it lets pass without proof.
   */
  onDoubtfulCalls(calls: readonly DoubtfulCall[]): readonly string[];
  /** Hears of a tool whose call is answered without the gate. A replay throws. */
  onBypass(name: string): void;
  /** Hears of each call that starts after the callback has returned. */
  onLateCall(): void;
}

/** A run that has a callback, as opposed to the stand-in for the calls outside any. */
export type LiveRun = Run & { readonly lifetime: Lifetime };

interface RunProgress {
  /** Names the latest model call, since the tool calls that follow it are one turn. */
  turn?: string;
  readonly tally: ToolTally;
  /** The error of each tool whose latest call failed on a spent budget, which a framework may swallow. */
  readonly spentInside: Map<string, unknown>;
  /** The callback has settled. A stream that it returned may keep the run from ending. */
  hasReturned: boolean;
  hasEnded: boolean;
  /** Refuses every further call and rejects the run, even if a framework has swallowed it. */
  endedBy?: Error;
}

export function newProgress(): RunProgress {
  return { tally: new ToolTally(), spentInside: new Map(), hasReturned: false, hasEnded: false };
}

/** Begins a call of a tool. Gives the function that hears of its error, if it fails. */
export function watchForSpentBudget(run: Run | undefined, name: string): (error: unknown) => void {
  const spentInside = run?.progress.spentInside;
  spentInside?.delete(name);
  return (error) => {
    const spent = findInCauses(error, 'AGENTRIG_BUDGET_EXCEEDED');
    if (spent) spentInside?.set(name, spent);
  };
}

/** Every model call and tool call of a run starts here. `tenant` is the one that it names itself. */
export function admitCall(run: Run, tenant?: string): void {
  if (run.progress.endedBy) throw run.progress.endedBy;
  if (!run.durable && !run.isReplay) checkDurableRunAround();
  const stray = run.isReplay ? undefined : strayReasonOf(run, tenant);
  if (stray) run.onStray(stray);
  if (run.progress.hasReturned) run.onLateCall();
}

function strayReasonOf(run: Run, tenant = run.tenant): StrayReason | undefined {
  if (!run.lifetime) return 'outside_run';
  // A tool that is in flight when its run ends has a progress of its own, and may finish.
  if (run.lifetime.hasEnded && run.progress.hasEnded) return 'ended_run';
  return run.tenant === undefined || run.tenant === tenant ? undefined : 'other_tenant';
}

/** What aborts one call of a run: its caller's signal, and the run's own. */
export function signalFor(run: Run, caller: AbortSignal | undefined): JoinedSignal {
  const { durable, signals } = run;
  if (!durable || !caller) return anySignal(caller, ...signals);
  // A graph aborts its other tasks when one throws, but a pause lets the calls in flight finish.
  const relay = new AbortController();
  const stopRelaying = onAbort(caller, () => durable.isPaused || relay.abort(caller.reason));
  const { signal, release } = anySignal(relay.signal, ...signals);
  return {
    signal,
    release() {
      stopRelaying();
      release();
    },
  };
}

/** Settles as `work` does, unless the rig has ended the run. */
export async function untilReturned<Result>(
  run: Run,
  work: () => Result | PromiseLike<Result>,
): Promise<Result> {
  const { progress } = run;
  try {
    const result = await work();
    if (!progress.endedBy) return result;
  } catch (error) {
    if (!progress.endedBy) throw error;
  } finally {
    progress.hasReturned = true;
  }
  throw progress.endedBy;
}

interface Frame {
  readonly runs: ReadonlyMap<object, Run>;
  /** Holds for every rig, so that an agent built on another one cannot go live during a replay. */
  readonly replay: Run | undefined;
}

const frames = /* @__PURE__ */ asyncVariable<Frame>();

/** The run of `rig` that the calling code is part of. */
export function currentRun(rig: object): Run | undefined {
  const frame = frames.get();
  return frame?.replay ?? frame?.runs.get(rig);
}

/** The version of the rules that hold for the calling code. In a replay it is the recording's. */
export function currentRulesVersion(): number {
  return frames.get()?.replay?.tape?.rulesVersion ?? RULES_VERSION;
}

export function enterRun<Result>(rig: object, run: Run, work: () => Result): Result {
  if (!hasAsyncContext()) {
    throw invalidArgument(
      'rig.run and rig.replay need AsyncLocalStorage, which this runtime lacks. On workerd, turn on nodejs_compat.',
    );
  }
  if (run.isReplay) addRulesSource(currentRulesVersion);
  const runs = new Map(frames.get()?.runs).set(rig, run);
  return frames.setTo({ runs, replay: run.isReplay ? run : undefined })(() =>
    amongOtherRigs(run, work),
  );
}
