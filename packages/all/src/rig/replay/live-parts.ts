// The parts of a replay that its recording does not answer, and the limits that they run under.

import { TRIAL, type TrialCall } from '@agentrig/gate/internal';
import { invalidArgument } from '@agentrig/internal/arguments';
import { auxiliaryRequestOf, type ModelRequest } from '@agentrig/internal/model-layer';
import { unsafeTools } from '@agentrig/internal/model-reply';
import { nearestNames } from '@agentrig/internal/nearest-names';
import type { RetryPolicy } from '@agentrig/retry';
import type { CallOptions, ToolResult } from '@agentrig/tools';
import { type Counterpart, type LiveCalls, Playback } from '@agentrig/trace/internal';
import {
  type RecordedCall,
  type Recording,
  ReplayDivergenceError,
  type ReplayOptions,
  type TapeCall,
} from '@agentrig/trace/replay';
import type { RigReplayOptions } from '../rig-options.js';

export type LiveOptions = Pick<
  RigReplayOptions,
  'match' | 'liveTools' | 'liveOnceTools' | 'liveModel' | 'policies' | 'budgetUsd'
>;

/** What a replay must know of its rig. */
export interface ReplayHost {
  /** The rig limits what all its runs spend. */
  readonly hasBudget: boolean;
  knowsTool(name: string): boolean;
}

interface LiveSettings extends LiveOptions {
  wasSentForApproval(call: RecordedCall): boolean;
  /** Ends the replay with this error. */
  onStop(error: Error): void;
}

/** The gate's handling of a call, with these options added to the caller's. */
export type TryCall = (options?: CallOptions) => Promise<ToolResult>;

export function hasLiveParts(options: LiveOptions): boolean {
  return options.liveModel || options.policies === 'live' || liveToolsOf(options).length > 0;
}

/** Refuses a live model with no limit, and a live tool whose name would never match. */
export function checkLiveParts(options: LiveOptions, { calls }: Recording, rig: ReplayHost): void {
  if (options.liveModel && options.budgetUsd === undefined && !rig.hasBudget) {
    throw invalidArgument(
      'liveModel spends real money, so it needs a limit. Pass budgetUsd, such as { liveModel: true, budgetUsd: 0.05 }.',
    );
  }
  const recorded = new Set(calls.filter(({ kind }) => kind === 'tool').map(({ name }) => name));
  const unknown = liveToolsOf(options).find((name) => !recorded.has(name) && !rig.knowsTool(name));
  if (unknown === undefined) return;
  const [nearest] = nearestNames(String(unknown), recorded, 1);
  const hint = nearest ? `Did you mean '${nearest}'? ` : '';
  throw invalidArgument(
    `The live tool '${unknown}' is neither in the recording nor known to the rig. ${hint}If it is new and is built later, name it in rig.declareTools.`,
  );
}

function liveToolsOf({ liveTools = [], liveOnceTools = [] }: LiveOptions): string[] {
  return [...liveTools, ...liveOnceTools];
}

export class LiveParts implements LiveCalls {
  readonly hasLiveModel: boolean;
  /** Whether a model may be asked, and so whether the replay's cost counts in the rig. */
  readonly maySpend: boolean;
  readonly tape: Playback;
  readonly #settings: LiveSettings;
  #stoppedBy: Error | undefined;

  constructor(recording: Recording, options: ReplayOptions, settings: LiveSettings) {
    this.#settings = settings;
    this.hasLiveModel = settings.liveModel === true;
    this.maySpend = this.hasLiveModel || settings.budgetUsd !== undefined;
    this.tape = new Playback(recording, options, this);
  }

  /** A framework that checks a new schema itself keeps the call from the gate, and the run goes on. */
  mayLeaveOut(toolName: string): boolean {
    const { policies, match } = this.#settings;
    return match === 'order' && (policies === 'live' || this.isLive(toolName));
  }

  isLive(toolName: string): boolean {
    return liveToolsOf(this.#settings).includes(toolName);
  }

  /**
   * Whether a request is really sent. Throws if it would be and must not. One that is not `isOnTape`
   * comes from inside a live tool, a policy or a live model.
   */
  sends(request: ModelRequest, isOnTape: boolean, retry: RetryPolicy): boolean {
    if (this.#stoppedBy) throw this.#stoppedBy;
    const isAuxiliary = auxiliaryRequestOf(request) !== undefined;
    if (isOnTape && (isAuxiliary || !this.hasLiveModel)) return false;
    if (!this.maySpend && (!isAuxiliary || request.unrecognizedEndpoint)) {
      throw this.#refuse(
        `A live tool or policy asked ${request.model ?? 'a model'}, which spends real money. Pass budgetUsd to rig.replay to allow that.`,
      );
    }
    const effect = isAuxiliary ? undefined : effectOf(request, retry);
    if (effect) throw this.#refuse(`The replay did not send a request, because ${effect}`);
    return true;
  }

  /** Answers a call of the gate from the recording, or has the gate try it on a store of its own. */
  async callTool(call: TapeCall, isOnTape: boolean, tryCall: TryCall): Promise<ToolResult> {
    if (this.#stoppedBy) throw this.#stoppedBy;
    const { name } = call;
    if (!isOnTape) {
      const lacks = (): Error =>
        this.#refuse(
          `A live tool or policy called '${name}', and the calls inside a tool are not recorded. Name it in liveTools too.`,
        );
      if (!this.isLive(name)) throw lacks();
      return tryCall(this.#trialOf(name, { diverge: lacks }));
    }
    if (!this.isLive(name) && this.#settings.policies !== 'live') return this.tape.call(call);
    return this.tape.redo(call, this.isLive(name) ? 'live' : 'policies', (counterpart) =>
      tryCall(this.#trialOf(name, counterpart)),
    );
  }

  /** For a raw client, whose loop may run a tool by itself unless the recording shows otherwise. */
  refuseUnrecorded(name: string): Error {
    const message = `Replay diverged: the live model called tool ${name}, and the recording has no result of it. The tool did not run. Name it in liveTools, or record the run again.`;
    const where = { path: '$', recorded: undefined, actual: undefined };
    const call = { kind: 'tool', name };
    return this.#stop(
      new ReplayDivergenceError(message, { reason: 'unrecorded_call', call, ...where }),
    );
  }

  #trialOf(name: string, { call, outcome, diverge }: Counterpart): CallOptions {
    const { liveOnceTools = [], wasSentForApproval } = this.#settings;
    const live = liveOnceTools.includes(name) ? 'live_once' : 'live';
    return TRIAL.with({
      replay: this,
      execution: this.isLive(name) ? live : 'recorded',
      recorded: outcome as TrialCall['recorded'],
      wasDecided: call !== undefined && wasSentForApproval(call),
      onUnasked: () => this.tape.log.warnOfUnaskedApprover(name),
      stop: (reason) =>
        reason === 'no_result'
          ? diverge()
          : this.#refuse(
              `The tool '${name}' has a once policy, and running it in a replay would repeat its effect. If it only reaches a fake or a sandbox, name it in liveOnceTools.`,
            ),
    });
  }

  #refuse(message: string): Error {
    return this.#stop(invalidArgument(message));
  }

  /** A framework may swallow the error, so it also ends the replay. */
  #stop(error: Error): Error {
    this.#stoppedBy ??= error;
    this.#settings.onStop(this.#stoppedBy);
    return this.#stoppedBy;
  }
}

/** What the provider may do for a request besides answering it, as the end of a sentence. */
function effectOf(request: ModelRequest, retry: RetryPolicy): string | undefined {
  const tools = unsafeTools(request.hostedTools, retry);
  if (tools.length > 0) {
    return `its provider may run ${tools.join(', ')}. Leave out a hosted tool that has side effects, and name one that has none in retry.safeHostedTools.`;
  }
  if (request.isStored) return 'its provider would add it to a stored conversation.';
  return request.isRepeatable === false ? 'it does more than ask a model.' : undefined;
}
