import type { ToolRegistryOptions } from '@agentrig/tools';
import type { GateEvent, GateFailureEvent, GateSuccessEvent } from './gate-events.js';
import type { PoliciesByName } from './policies-by-name.js';
import type { GateStore } from './store/gate-store.js';

/** Options of `AgenticGate`. */
export interface GateOptions<Context = unknown>
  extends Pick<ToolRegistryOptions<Context>, 'maskError' | 'maxResultChars'> {
  /** Opens a tool's circuit for one scope. 0 turns the breaker off. Default: 3. */
  readonly maxConsecutiveFailures?: number | undefined;
  /** The wait before an open circuit is probed. `Infinity` waits for `resetCircuit`. Default: 30,000. */
  readonly cooldownMs?: number | undefined;
  /** How many simultaneous calls on one circuit start before any has succeeded. Default: 10. */
  readonly maxBurst?: number | undefined;
  /** How often a call runs in one scope with the same arguments and result. Default: no limit. */
  readonly maxRepeats?: number | undefined;
  /** How long the result of a `once` tool is kept. Default: 24 hours. */
  readonly onceTtlMs?: number | undefined;
  /** How long after a process dies its running `once` calls read as unknown. Default: 10,000. */
  readonly onceLeaseMs?: number | undefined;
  /** Policies by tool name, for tools registered at any time and for those given to `guard`. */
  readonly tools?: PoliciesByName<Context> | undefined;
  /** Default: this gate's own memory. */
  readonly store?: GateStore | undefined;
  /** Hears of every success, with its arguments and data. */
  readonly onGateSuccess?: ((event: GateSuccessEvent) => unknown) | undefined;
  /** Hears of every failure, with its arguments and error. */
  readonly onGateFailure?: ((event: GateFailureEvent) => unknown) | undefined;
  /** Hears of every decision, without the data. */
  readonly onEvent?: ((event: GateEvent) => unknown) | undefined;
}
