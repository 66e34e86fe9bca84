import { defineMark } from '@agentrig/internal/mark';
import type { RetryPolicy } from '@agentrig/retry';
import type { GuardGaps } from './guard-gaps.js';
import type { Runs } from './runs.js';

/** On a rig: what the bindings for a framework's models and the test helper need of it beyond its public methods. */
export const RIG_PARTS = /* @__PURE__ */ defineMark<{
  readonly retry: RetryPolicy | undefined;
  readonly runs: Pick<Runs, 'active' | 'record'>;
  readonly gaps: GuardGaps;
}>('rig-parts');
