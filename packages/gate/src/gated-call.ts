import { describeThrown } from '@agentrig/internal/describe-thrown';
import { emit } from '@agentrig/internal/emit';
import type { RawToolCall, ToolInvocation } from '@agentrig/tools';
import type { GateEventDetail } from './gate-events.js';
import type { GateState } from './gate-state.js';
import type { Burst } from './policies/burst.js';
import type { Eventually } from './store/gate-store.js';

/** One call on its way through the policies, and what they have learnt of it. */
export class GatedCall<Context> {
  /** The arguments, once they have passed the schema. */
  args: unknown;
  /** Whether this very call started the tool. */
  started = false;
  consecutiveFailures = 0;
  /** The token of a call that is let through an open circuit. */
  probe: string | undefined;
  burst: Burst | undefined;
  #storeIsDown = false;

  constructor(
    readonly gate: GateState<Context>,
    readonly toolCall: RawToolCall,
    readonly invocation: ToolInvocation<Context>,
  ) {}

  report(detail: GateEventDetail): void {
    const { onEvent } = this.gate.options;
    const { toolName, callId, scope, tenant } = this.invocation;
    if (onEvent) emit(onEvent, { ...detail, toolName, callId, scope, tenant });
  }

  reportStoreFailure(error: unknown): void {
    this.#storeIsDown = true;
    this.report({ type: 'gate.store_failed', message: describeThrown(error) });
  }

  /**
   * For the breaker and the loop guard, which stand aside when the store is down. The call then
   * waits for it no more, so that it pays for one timeout and not for one at every step.
   */
  ifStoreAnswers<Value>(answer: Eventually<Value>): Eventually<Value | undefined> {
    if (!(answer instanceof Promise)) return answer;
    if (this.#storeIsDown) return void answer.catch(() => {});
    return answer.catch((error) => void this.reportStoreFailure(error));
  }
}
