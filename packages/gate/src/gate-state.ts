import {
  checkCount,
  checkDuration,
  checkFunction,
  checkOptionNames,
  mustBe,
} from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { ToolResult } from '@agentrig/tools';
import { MIN_RESULT_CHARS } from '@agentrig/tools/internal';
import type { GateOptions } from './gate-options.js';
import type { Bursts } from './policies/bursts.js';
import type { CircuitRules, GateStore } from './store/gate-store.js';
import { OwnedMap } from './store/memory/owned-map.js';
import { memoryGateStore } from './store/memory-gate-store.js';

const MIN_PROBE_MS = 60_000;
const CALLBACKS = ['maskError', 'onGateSuccess', 'onGateFailure', 'onEvent'] as const;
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

/** A gate's checked options, and what its calls share. */
export interface GateState<Context> {
  readonly options: GateOptions<Context>;
  readonly store: GateStore;
  /** Absent when the breaker is off. */
  readonly circuitRules: CircuitRules | undefined;
  readonly bursts: Bursts<Context>;
  readonly onceTtlMs: number;
  readonly onceLeaseMs: number;
  /** This process's `once` calls. Each ends in a result to share, or in none if nothing ran. */
  readonly flights: Map<string, Promise<ToolResult | undefined>>;
}

export function createGateState<Context>(options: GateOptions<Context>): GateState<Context> {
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
  const circuitRules = circuitRulesOf(options);
  const bursts: Bursts<Context> = {
    limit: maxBurst,
    byCircuit: new OwnedMap(),
    alone: undefined,
  };
  return { options, store, circuitRules, bursts, onceTtlMs, onceLeaseMs, flights: new Map() };
}

function circuitRulesOf<Context>(options: GateOptions<Context>): CircuitRules | undefined {
  const { maxConsecutiveFailures: maxFailures = 3, cooldownMs = 30_000 } = options;
  if (cooldownMs !== 0) checkDuration('cooldownMs', cooldownMs);
  if (typeof maxFailures === 'number' && maxFailures <= 0) return undefined;
  checkCount('maxConsecutiveFailures', maxFailures, 0);
  if (maxFailures === Number.POSITIVE_INFINITY) return undefined;
  return { maxFailures, cooldownMs, probeMs: Math.max(cooldownMs, MIN_PROBE_MS) };
}
