import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import type { RawToolCall, ToolInvocation } from '@agentrig/tools';
import type { GateEventDetail } from './gate-events.js';
import type { GateState } from './gate-state.js';
import type { Burst } from './policies/burst.js';
import type { Eventually, RepeatId } from './store/gate-store.js';

/** One call on its way through the policies, and what they have learnt of it. */
export interface GatedCall<Context> {
  readonly gate: GateState<Context>;
  readonly toolCall: RawToolCall;
  readonly invocation: ToolInvocation<Context>;
  /** The arguments, once they have passed the schema. */
  args: unknown;
  /** Whether this very call started the tool. */
  started: boolean;
  consecutiveFailures: number;
  /** The token of a call that is let through an open circuit. */
  probe: string | undefined;
  burst: Burst | undefined;
  /** How the loop guard's store knows this call. */
  repeat: { readonly id: RepeatId; readonly token: string } | undefined;
  storeIsDown: boolean;
}

export function gatedCall<Context>(
  gate: GateState<Context>,
  toolCall: RawToolCall,
  invocation: ToolInvocation<Context>,
): GatedCall<Context> {
  return {
    gate,
    toolCall,
    invocation,
    args: undefined,
    started: false,
    consecutiveFailures: 0,
    probe: undefined,
    burst: undefined,
    repeat: undefined,
    storeIsDown: false,
  };
}

export function report<Context>(call: GatedCall<Context>, detail: GateEventDetail): void {
  const { onEvent } = call.gate.options;
  const { toolName, callId, scope, tenant } = call.invocation;
  if (onEvent) emit(onEvent, { ...detail, toolName, callId, scope, tenant });
}

export function reportStoreFailure<Context>(call: GatedCall<Context>, error: unknown): void {
  call.storeIsDown = true;
  report(call, { type: 'gate.store_failed', error: describeThrown(error) });
}

/**
 * For the breaker and the loop guard, which stand aside when the store is down. The call then
 * waits for it no more, so that it pays for one timeout and not for one at every step.
 */
export function ifStoreAnswers<Context, Value>(
  call: GatedCall<Context>,
  answer: Eventually<Value>,
): Eventually<Value | undefined> {
  return answer instanceof Promise ? toleratingFailure(call, answer) : answer;
}

function toleratingFailure<Context, Value>(
  call: GatedCall<Context>,
  answer: Promise<Value>,
): Promise<Value | undefined> | undefined {
  if (call.storeIsDown) return void answer.catch(() => {});
  return answer.catch((error) => void reportStoreFailure(call, error));
}
