import { failure } from '@agentrig/internal/tool-failure';
import { untilAborted } from '@agentrig/internal/until-aborted';
import type { ToolFailure, ToolResult } from '@agentrig/tools';
import type { GatedCall } from '../gated-call.js';
import type { Admission, CircuitRules, Eventually } from '../store/gate-store.js';
import type { Burst } from './burst.js';
import { recordVerdict, verdictOn } from './record-verdict.js';

/** Refuses the call if its circuit is open, and otherwise counts how it ends. */
export async function withBreaker<Context>(
  call: GatedCall<Context>,
  rules: CircuitRules,
  next: () => Promise<ToolResult>,
): Promise<ToolResult> {
  // Awaiting only what is a promise keeps the memory store's path to a single await.
  const admission = admit(call, rules);
  const refusal = admission instanceof Promise ? await admission : admission;
  if (refusal) return refusal;

  let result: ToolResult | undefined;
  try {
    result = await next();
    return result;
  } finally {
    const verdict = verdictOn(call, result);
    const recorded = recordVerdict(call, verdict, rules);
    if (recorded instanceof Promise) await recorded;
    call.burst?.finish(verdict);
  }
}

/** Holds a call that is about to start while too many others have yet to show that the tool works. */
export function awaitTurn<Context>(
  call: GatedCall<Context>,
): Promise<ToolFailure | undefined> | undefined {
  const { circuitRules, bursts } = call.gate;
  if (!circuitRules || call.probe) return undefined;
  const burst = bursts.of(call.invocation);
  burst.join();
  if (!burst.tryStart()) return holdBack(call, burst, circuitRules);
  call.burst = burst;
  return undefined;
}

async function holdBack<Context>(
  call: GatedCall<Context>,
  burst: Burst,
  rules: CircuitRules,
): Promise<ToolFailure | undefined> {
  try {
    while (!burst.tryStart()) await untilAborted(burst.news(), call.invocation.signal);
  } catch (aborted) {
    burst.leave();
    throw aborted;
  }
  call.burst = burst;
  // The calls that went ahead may have opened the circuit.
  return admit(call, rules);
}

function admit<Context>(
  call: GatedCall<Context>,
  rules: CircuitRules,
): Eventually<ToolFailure | undefined> {
  const answer = call.ifStoreAnswers(call.gate.store.circuits.admit(call.invocation, rules));
  return answer instanceof Promise ? answer.then((given) => heed(call, given)) : heed(call, answer);
}

function heed<Context>(
  call: GatedCall<Context>,
  admission: Admission | undefined,
): ToolFailure | undefined {
  if (!admission) return undefined;
  call.probe = admission.probe;
  call.consecutiveFailures = admission.failures;
  if (admission.admitted) return undefined;
  const name = call.invocation.toolName;
  return failure(
    'circuit-open',
    `[Circuit Breaker OPEN]: Tool '${name}' has failed ${admission.failures} consecutive times. Call gate.resetCircuit("${name}") once the underlying issue is resolved.`,
  );
}
