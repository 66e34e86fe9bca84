// A call that a replay takes through the pipeline again. It has a store of its own, and nothing that
// could reach a person or a service is asked: not `approve`, not `reconcile` and no listener.

import { defineMark, type Mark } from '@agentrig/internal/mark';
import type { RawToolCall, ToolFailureReason, ToolInvocation, ToolResult } from '@agentrig/tools';
import { type GateState, runCall } from './pipeline.js';
import { Bursts } from './policies/breaker.js';
import type { Flights } from './policies/once.js';
import { toStored } from './policies/once-answers.js';
import type { OnceOutcome } from './policies/once-outcome.js';
import { memoryGateStore } from './store/memory-gate-store.js';
import type { Approver, GatedTool } from './tool-policies.js';

/** What a replay knows of one call, and allows it. */
export interface TrialCall {
  /** Stands for the replay. Its calls share their `once` keys, circuits and loop counts. */
  readonly replay: object;
  /** Whether the recorded result stands in for the tool, or that really runs, even if it has `once`. */
  readonly execution: 'recorded' | 'live' | 'live_once';
  /** Gives the recorded result, or throws what that call threw. Absent if none was recorded. */
  readonly recorded: (() => ToolResult) | undefined;
  /** The recorded run had paused at this call, and a person decided on it. */
  readonly wasDecided: boolean;
  /** Hears that the call was let through although its `approve` was not asked. */
  onUnasked(): void;
  /** Ends the replay, and gives the error to throw. */
  stop(reason: 'no_result' | 'once'): Error;
}

/** On the options of a call that is a trial. */
export const TRIAL: Mark<TrialCall> = /* @__PURE__ */ defineMark('gate.trial');

interface Sandbox extends Pick<GateState<unknown>, 'store' | 'bursts'> {
  readonly flights: Flights;
  /** The recorded calls that have stood in for a tool, by its name, as the text of their results. */
  readonly results: Map<string, Set<string | undefined>>;
}

/** How a recorded call ended: with a result, with a throw such as a pause, or neither if there is none. */
interface Recorded {
  readonly result?: ToolResult;
  readonly thrown?: { readonly error: unknown };
}

/** The reasons of a result whose tool was started. A success has none. */
const STARTED: readonly (ToolFailureReason | undefined)[] = [
  undefined,
  'execution',
  'timeout',
  'outcome-unknown',
];

const sandboxes = /* @__PURE__ */ new WeakMap<object, Sandbox>();

export async function runTrial<Context>(
  gate: GateState<Context>,
  tool: GatedTool<Context> | undefined,
  toolCall: RawToolCall,
  invocation: ToolInvocation<Context>,
  trial: TrialCall,
): Promise<ToolResult> {
  if (tool?.once && trial.execution === 'live') throw trial.stop('once');
  const { results, ...shared } = sandboxOf(trial.replay, gate.maxBurst);
  const { onEvent: _, onGateSuccess: __, onGateFailure: ___, ...options } = gate.options;
  const state = { ...gate, ...shared, options, warnOnce() {} };
  const recorded = readRecorded(trial);
  const standIn = trial.execution === 'recorded' ? new StandIn(recorded, results) : undefined;
  const tried = tool && withRecordedDecisions(tool, recorded, trial);
  const result = await runCall(
    state,
    tried && (standIn?.replace(tried) ?? tried),
    toolCall,
    invocation,
    undefined,
  );

  if (standIn?.verdict === 'no_result') throw trial.stop('no_result');
  if (standIn?.verdict !== 'as_recorded' && !endsAsRecorded(result, recorded, trial)) return result;
  if (!recorded.result) throw recorded.thrown?.error;
  return recorded.result;
}

/** Whether a trial came to the recorded end, which it cannot word without the run's clock or approver. */
function endsAsRecorded(
  { reason }: ToolResult,
  { result, thrown }: Recorded,
  { execution }: TrialCall,
): boolean {
  // A call that paused for a person is denied here, since a trial cannot wait.
  if (reason === 'denied') return thrown !== undefined || result?.reason === 'denied';
  if (reason === undefined || execution !== 'recorded') return false;
  if (reason === 'execution' && result?.reason === 'timeout') return true;
  return reason === result?.reason && (STARTED.includes(reason) || reason === 'circuit-open');
}

/** What a replay has in place of the gate's store. */
export function sandboxOf(replay: object, maxBurst: number): Sandbox {
  const sandbox = sandboxes.get(replay) ?? {
    store: memoryGateStore(),
    bursts: new Bursts(maxBurst),
    flights: new Map(),
    results: new Map(),
  };
  sandboxes.set(replay, sandbox);
  return sandbox;
}

function readRecorded({ recorded }: TrialCall): Recorded {
  try {
    return recorded ? { result: recorded() } : {};
  } catch (error) {
    return { thrown: { error } };
  }
}

/** A tool that really runs is approved only if the recorded run approved this very call. */
function withRecordedDecisions<Context>(
  tool: GatedTool<Context>,
  { result }: Recorded,
  { execution, wasDecided, onUnasked }: TrialCall,
): GatedTool<Context> {
  const wasApproved = result !== undefined && STARTED.includes(result.reason);
  const approved = wasApproved || (execution === 'recorded' && result?.reason !== 'denied');
  const approveAsRecorded: Approver<Context> = () => {
    if (approved) onUnasked();
    return {
      approved,
      reason: 'A replay asks nobody, and the recording has no approval of this call.',
    };
  };
  return {
    ...tool,
    approvers: tool.approvers && [approveAsRecorded],
    approvalRules: wasApproved && wasDecided ? undefined : tool.approvalRules,
    reconcile: execution === 'recorded' ? tool.reconcile && (() => settledBy(result)) : undefined,
  };
}

/** Plays a recorded result in place of a tool, so that the policies note what they would have. */
class StandIn {
  /** Set if the policies let the call through, and what they then make of it does not count. */
  verdict: 'as_recorded' | 'no_result' | undefined;
  readonly #recorded: Recorded;
  readonly #results: Sandbox['results'];

  constructor(recorded: Recorded, results: Sandbox['results']) {
    this.#recorded = recorded;
    this.#results = results;
  }

  replace<Context>(tool: GatedTool<Context>): GatedTool<Context> {
    const { result } = this.#recorded;
    return {
      ...tool,
      // The real store had answered before anyone was asked.
      ...(this.#isOwedToOtherRuns(tool) && { approvers: undefined, approvalRules: undefined }),
      execute: () => this.#execute(tool),
      isHarmless: (error, call) => {
        if (this.verdict) return result?.reason !== 'outcome-unknown' && !this.#recorded.thrown;
        return result?.reason !== 'timeout' && (tool.isHarmless?.(error, call) ?? false);
      },
    };
  }

  #execute<Context>(tool: GatedTool<Context>): unknown {
    const { result, thrown } = this.#recorded;
    if (thrown || this.#isOwedToOtherRuns(tool)) this.verdict = 'as_recorded';
    else if (!result || !STARTED.includes(result.reason)) this.verdict = 'no_result';
    if (!this.verdict)
      this.#results.set(tool.name, this.#resultsOf(tool).add(toStored(result?.data)));
    if (result?.success) return result.data;
    throw result?.cause ?? new Error(result?.error);
  }

  #resultsOf({ name }: { readonly name: string }): Set<string | undefined> {
    return this.#results.get(name) ?? new Set();
  }

  /** Whether the result came from what the real store held, which an empty one cannot show. */
  #isOwedToOtherRuns<Context>(tool: GatedTool<Context>): boolean {
    const { result } = this.#recorded;
    if (!result) return false;
    if (result.reason === 'circuit-open' || result.reason === 'store-unavailable') return true;
    if (!tool.once) return false;
    const earlier = this.#resultsOf(tool);
    if (result.repeated) return !earlier.has(toStored(result.data));
    if (result.reason === 'key-conflict') return earlier.size === 0;
    return result.reason === 'outcome-unknown' && !('cause' in result);
  }
}

/** If the recorded call got past an unknown key, `reconcile` had settled that key. */
function settledBy(result: ToolResult | undefined): OnceOutcome | undefined {
  if (!result?.success) return undefined;
  return result.repeated ? { happened: true, result: result.data } : { happened: false };
}
