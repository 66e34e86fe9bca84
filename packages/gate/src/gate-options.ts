import {
  checkCount,
  checkDuration,
  checkFunction,
  checkOptionNames,
  mustBe,
} from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { Tool, ToolRegistryOptions } from '@agentrig/tools';
import { MIN_RESULT_CHARS } from '@agentrig/tools/internal';
import type { GateEvent, GateFailureEvent, GateSuccessEvent } from './gate-events.js';
import type { CircuitRules, GateStore } from './store/gate-store.js';
import { memoryGateStore } from './store/memory-gate-store.js';
import type { PoliciesByName } from './tool-policies.js';

/** Options of `AgenticGate`. */
export interface GateOptions<Context = unknown>
  extends Pick<ToolRegistryOptions<Context>, 'maskError' | 'maxResultChars'> {
  /**
   * How many failures in a row open a tool's circuit, which blocks the tool for one scope and
   * tenant. Errors and timeouts count each time, invalid arguments once a turn, and other refusals
   * never. A success clears the count. 0 turns the breaker off. Default: 3.
   */
  readonly maxConsecutiveFailures?: number | undefined;
  /**
   * How long an open circuit waits before it allows one trial call, whose success closes it. With
   * `Infinity`, only `resetCircuit` closes it. Default: 30,000.
   */
  readonly cooldownMs?: number | undefined;
  /**
   * How many simultaneous calls on one circuit start, in this process, before any has succeeded.
   * The rest start after a success, or are refused if the circuit opens. The limit doubles for each
   * second in which neither happens. Default: 10.
   */
  readonly maxBurst?: number | undefined;
  /**
   * The loop guard: how often a call may run in one scope with the same arguments and result.
   * Default: no limit.
   *
   * The count starts again when the call's result changes, or when another call in the scope
   * returns a result that is not among its last nine. It is forgotten an hour after the call last
   * ran, or after 30 days in a durable run. Results with a timestamp and arguments that count up
   * always look new, so also limit the agent's steps.
   *
   * A refusal's `timesIgnored` counts the turns in which the model has made the call since it was
   * told to stop. End the run when that reaches your limit.
   */
  readonly maxRepeats?: number | undefined;
  /**
   * How long the result of a `once` tool is kept. After that its key can run again, unless an
   * unfinished durable run has used it. Default: 24 hours.
   */
  readonly onceTtlMs?: number | undefined;
  /** How long after a process dies its running `once` calls count as unknown. Default: 10,000. */
  readonly onceLeaseMs?: number | undefined;
  /**
   * Policies by tool name, for registered tools and for a framework's own. A `validate`, `approve`
   * or `needsApproval` here applies in addition to the tool's own, and any other policy replaces
   * the tool's. `unmatchedPolicies` finds misspelled names.
   */
  readonly tools?: PoliciesByName<Context> | undefined;
  /**
   * The engine for JSON Schema patterns, unless a tool has its own. For schemas that you did not
   * write, pass a linear-time engine such as RE2. A framework's own check of a tool's input does
   * not use it. Default: `RegExp`.
   */
  readonly regExp?: Tool['regExp'];
  /**
   * Keeps `once` keys, circuits and loop counts. The arguments and results of `once` tools are
   * stored whole, as plain JSON. While the store is down, `once` tools are refused, and other tools
   * run without the breaker and the loop guard. Default: this gate's own memory.
   */
  readonly store?: GateStore | undefined;
  /** Receives every success, with its arguments and data. */
  readonly onGateSuccess?: ((event: GateSuccessEvent) => unknown) | undefined;
  /** Receives every failure, with its arguments and error. */
  readonly onGateFailure?: ((event: GateFailureEvent) => unknown) | undefined;
  /**
   * Receives every decision, without arguments or results. A listener that throws changes nothing.
   */
  readonly onEvent?: ((event: GateEvent) => unknown) | undefined;
}

/** The options that have defaults, with those filled in. */
export interface GateSettings {
  readonly store: GateStore;
  /** Absent when the breaker is off. */
  readonly circuitRules: CircuitRules | undefined;
  readonly maxBurst: number;
  readonly onceTtlMs: number;
  readonly onceLeaseMs: number;
}

const MIN_PROBE_MS = 60_000;
const CALLBACKS = ['regExp', 'maskError', 'onGateSuccess', 'onGateFailure', 'onEvent'] as const;
const OPTIONS = [
  'maxConsecutiveFailures',
  'cooldownMs',
  'maxBurst',
  'maxRepeats',
  'onceTtlMs',
  'onceLeaseMs',
  'tools',
  'store',
  'maxResultChars',
];

/** Checks a gate's options, and fills in the defaults. */
export function readSettings<Context>(options: GateOptions<Context>): GateSettings {
  checkOptionNames('AgenticGate', options, [...OPTIONS, ...CALLBACKS]);
  for (const name of CALLBACKS) checkFunction(name, options[name]);
  const { maxBurst = 10, onceTtlMs = 86_400_000, onceLeaseMs = 10_000 } = options;
  const { store = memoryGateStore() } = options;
  checkCount('maxBurst', maxBurst, 1);
  checkCount('maxRepeats', options.maxRepeats, 0);
  checkCount('maxResultChars', options.maxResultChars, MIN_RESULT_CHARS);
  checkDuration('onceTtlMs', onceTtlMs);
  checkDuration('onceLeaseMs', onceLeaseMs);
  if (!isRecord(store?.circuits)) {
    throw mustBe('store', 'the result of redisGateStore(client) or memoryGateStore()', store);
  }
  checkDuration('store.timeoutMs', store.timeoutMs);
  return { store, circuitRules: circuitRulesOf(options), maxBurst, onceTtlMs, onceLeaseMs };
}

function circuitRulesOf<Context>(options: GateOptions<Context>): CircuitRules | undefined {
  const { maxConsecutiveFailures: maxFailures = 3, cooldownMs = 30_000 } = options;
  if (cooldownMs !== 0) checkDuration('cooldownMs', cooldownMs);
  if (typeof maxFailures === 'number' && maxFailures <= 0) return undefined;
  checkCount('maxConsecutiveFailures', maxFailures, 0);
  if (maxFailures === Number.POSITIVE_INFINITY) return undefined;
  return { maxFailures, cooldownMs, probeMs: Math.max(cooldownMs, MIN_PROBE_MS) };
}
