import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import type { RawToolCall, ToolFailure, ToolInvocation, ToolResult } from '@agentrig/tools';
import {
  executeTool,
  failure,
  masked,
  readArguments,
  reworded,
  unknownToolHint,
  withCauseOf,
} from '@agentrig/tools/internal';
import type { DurableCall } from './gate-hooks.js';
import type { GateOptions, GateSettings } from './gate-options.js';
import { approve, askPerson } from './policies/approve.js';
import { Breaker, type Bursts } from './policies/breaker.js';
import type { Call, Outcome } from './policies/call.js';
import { cutOffByCrash, inFlightRule } from './policies/in-flight.js';
import { LoopGuard } from './policies/loop-guard.js';
import { type Flights, Once } from './policies/once.js';
import { UNKNOWN_NOTICE } from './policies/once-answers.js';
import type { OnceKey } from './policies/once-key.js';
import { uniqueKeyOfCall } from './policies/unique-key.js';
import { reportUnknown } from './policies/unknown-outcome.js';
import { validate } from './policies/validate.js';
import { withRepeatsIn } from './store/run-repeats.js';
import { StoreSession } from './store/store-session.js';
import { type GatedTool, repeatLimitOf } from './tool-policies.js';

const BRACKETED_STEP = /\[(?:(\d+)|"((?:[^"\\]|\\.)*)")\]/g;

/** What the calls of one gate share. */
export interface GateState<Context> extends GateSettings {
  readonly options: GateOptions<Context>;
  /** The registered tools. */
  readonly tools: Map<string, GatedTool<Context>>;
  readonly bursts: Bursts;
  readonly flights: Flights;
  /** Whether the gate belongs to a strict rig. */
  readonly isStrict: boolean;
  readonly currentRunId: () => string | undefined;
  readonly warnOnce: (message: string) => void;
  /** Set once any tool has a limit on repeats. From then on, every tool's results are noted. */
  guardsLoops: boolean;
}

/** The policies that have to be told how a call ended. A policy that is off is absent. */
interface Policies<Context> {
  readonly loopGuard: LoopGuard<Context> | undefined;
  readonly breaker: Breaker<Context> | undefined;
  readonly once: Once<Context> | undefined;
}

/** The pipeline. Each step either ends the call with a result, or lets it go on to the next. */
async function runSteps<Context>(
  gate: GateState<Context>,
  tool: GatedTool<Context> | undefined,
  call: Call<Context>,
  { loopGuard, breaker, once }: Policies<Context>,
): Promise<Outcome> {
  const { toolCall, invocation, durable } = call;

  const looping = loopGuard && (await loopGuard.check());
  if (looping) return notStarted(looping);
  if (!tool) return notStarted(unregistered(invocation.toolName, [...gate.tools.keys()]));

  const circuitOpen = breaker && (await breaker.check());
  if (circuitOpen) return notStarted((await loopGuard?.countRefusal(circuitOpen)) ?? circuitOpen);

  const parsed = await readArguments(tool, toolCall, invocation.signal);
  if (!parsed.success) return notStarted(parsed);
  const args = parsed.value;
  const repairs = parsed.repairs?.flatMap((repair) => ('position' in repair ? repair.kind : []));
  if (repairs?.length)
    call.report({ type: 'gate.arguments_repaired', repairs: [...new Set(repairs)] });

  const invalid = tool.validators && (await validate(tool.validators, args, invocation));
  if (invalid) return notStarted(invalid, args);

  const { answer, key, hasWaited } = once ? await once.check(args) : {};
  if (answer) return notStarted(answer, args);

  const denied = tool.approvers && (await approve(tool.approvers, args, invocation));
  if (denied) return notStarted(denied, args);

  const unapproved =
    (tool.approvalRules ?? durable) && (await askPerson(tool.approvalRules, args, call));
  if (unapproved) return notStarted(unapproved, args);

  const openedMeanwhile = breaker && (await breaker.waitForTurn(hasWaited));
  if (openedMeanwhile) return notStarted(openedMeanwhile, args);

  return start(tool, call, args, key);
}

/**
 * The pipeline of a call that was in flight when its durable run crashed. It passed every check then,
 * and a refusal now would say that a tool which may have run did not.
 */
async function resumeSteps<Context>(
  tool: GatedTool<Context> | undefined,
  call: Call<Context>,
  durable: DurableCall,
  { loopGuard, once }: Policies<Context>,
): Promise<Outcome> {
  const { toolCall, invocation } = call;
  const unknown = (): Outcome => {
    reportUnknown(call, 'no_key');
    return notStarted(cutOffByCrash(invocation.toolName));
  };

  await loopGuard?.check();
  if (!tool || !inFlightRule(tool, durable)) return unknown();

  const parsed = await readArguments(tool, toolCall, invocation.signal);
  if (!parsed.success) return unknown();
  const args = parsed.value;

  const { answer, key } = once ? await once.check(args) : {};
  if (answer?.reason === 'invalid-key') return unknown();
  return answer ? notStarted(answer, args) : start(tool, call, args, key);
}

/** The last steps, of a call that may run. */
async function start<Context>(
  tool: GatedTool<Context>,
  call: Call<Context>,
  args: unknown,
  key: OnceKey<Context> | undefined,
): Promise<Outcome> {
  const { invocation, durable } = call;
  if (durable) {
    invocation.signal?.throwIfAborted();
    const idempotent = tool.idempotent === true;
    await durable.beforeStart({
      idempotent,
      once: key !== undefined,
      ...(key && { claim: key.describeClaim() }),
    });
  }

  // The key is claimed last, since an approval may take days and a crash would leave it locked.
  const takenMeanwhile = key && (await key.claim());
  if (takenMeanwhile) return notStarted(takenMeanwhile, args);

  const result = await (key ? key.execute() : executeWithoutKey(tool, call, args));
  return { result, started: true, args };
}

function executeWithoutKey<Context>(
  tool: GatedTool<Context>,
  { invocation, durable }: Call<Context>,
  args: unknown,
): Promise<ToolResult> {
  if (!durable) return executeTool(tool, args, invocation);
  const withKey = { ...invocation, uniqueKey: uniqueKeyOfCall(durable) };
  return durable.confirmOwner().then(() => executeTool(tool, args, withKey));
}

/**
 * Takes one call through the pipeline, and tells the policies and the listeners how it ended.
 * Rejects only for the caller's abort, a framework's control flow and what stops a durable run.
 */
export async function runCall<Context>(
  gate: GateState<Context>,
  tool: GatedTool<Context> | undefined,
  toolCall: RawToolCall,
  invocation: ToolInvocation<Context>,
  durable: DurableCall | undefined,
): Promise<ToolResult> {
  const call = createCall(gate, toolCall, invocation, durable, tool?.sentArguments);
  const maxRepeats = repeatLimitOf(tool?.maxRepeats === undefined ? gate.options : tool);
  const loopGuard = gate.guardsLoops ? new LoopGuard(call, maxRepeats) : undefined;
  const breaker = gate.circuitRules && new Breaker(call, gate.circuitRules, gate.bursts);
  const once = tool?.once && new Once(call, tool, gate);

  let outcome: Outcome | undefined;
  try {
    const policies = { loopGuard, breaker, once };
    outcome = await (durable?.wasInFlight
      ? resumeSteps(tool, call, durable, policies)
      : runSteps(gate, tool, call, policies));
  } finally {
    once?.end(outcome);
    // Both requests are sent before either is awaited, so that they share one round trip.
    const recording = breaker?.end(outcome, () => loopGuard?.resetRefusals());
    await loopGuard?.end(outcome, breaker?.isProbe);
    await recording;
  }

  const { result, started, args } = outcome;
  const { toolName, scope, tenant } = invocation;
  const { onGateSuccess, onGateFailure, maskError } = gate.options;
  if (result.success) {
    const { data, repeated } = result;
    emit(onGateSuccess, { toolName, args, data, repeated, scope, tenant });
    call.report({ type: repeated ? 'gate.repeated' : 'gate.succeeded' });
    return result;
  }

  const failed = reworded(result, gateWording(result));
  const { error, reason } = failed;
  const consecutiveFailures = breaker?.consecutiveFailures ?? 0;
  const about = { toolName, args: toolCall.arguments, error, reason, consecutiveFailures };
  emit(onGateFailure, withCauseOf(failed, { ...about, scope, tenant }));
  call.report({ type: started ? 'gate.failed' : 'gate.refused', reason });
  return maskError ? withUnknownNotice(await masked(failed, invocation, maskError)) : failed;
}

function createCall<Context>(
  gate: GateState<Context>,
  toolCall: RawToolCall,
  invocation: ToolInvocation<Context>,
  durable: DurableCall | undefined,
  sentArguments: unknown = toolCall.arguments,
): Call<Context> {
  const { toolName, callId, scope, tenant } = invocation;
  const report: Call<Context>['report'] = (detail) => {
    const { onEvent } = gate.options;
    if (onEvent) emit(onEvent, { ...detail, toolName, callId, scope, tenant });
  };
  const kept = durable?.scopeState ? withRepeatsIn(durable.scopeState, gate.store) : gate.store;
  const store = new StoreSession(kept, (error) => {
    report({ type: 'gate.store_failed', error: describeThrown(error) });
  });
  return { toolCall, sentArguments, invocation, durable, store, report, warn: gate.warnOnce };
}

function notStarted(result: ToolResult, args?: unknown): Outcome {
  return { result, started: false, args };
}

function unregistered(name: string, known: readonly string[]): ToolFailure {
  const error = `Tool '${name}' is not registered in the validation engine.`;
  return failure('unregistered', `${error} ${unknownToolHint(name, known)}`);
}

/** A failure in the words of the agentic-gate package, which applications match on. */
function gateWording({ reason, error, issues }: ToolFailure): string {
  if (reason === 'validation' || reason === 'truncated') {
    const list = (issues ?? [{ path: '$', message: error }]).map(
      ({ path, message }) => `${dotted(path)}: ${message}`,
    );
    return `[Validation Gate Failed]: ${list.join('; ')}`;
  }
  if (reason === 'async-validation') return `[Async Validation Failed]: ${error}`;
  return reason === 'execution' || reason === 'timeout' ? `[Execution Failed]: ${error}` : error;
}

/** `$.items[2].amount` becomes `items.2.amount`. */
function dotted(path: string): string {
  return path.replace(BRACKETED_STEP, '.$1$2').slice('$.'.length) || 'parameter';
}

/** Puts back the notice that a mask removed. A model that took the call for failed would retry. */
function withUnknownNotice(shown: ToolFailure): ToolFailure {
  const isLost = shown.reason === 'outcome-unknown' && !shown.error.includes(UNKNOWN_NOTICE);
  return isLost ? reworded(shown, `${shown.error} ${UNKNOWN_NOTICE}`) : shown;
}
