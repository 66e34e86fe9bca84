import { type CostTracker, estimateTokens, type MeteringOptions } from '@agentrig/cost';
import { costLayer, METERING_OPTION_NAMES } from '@agentrig/cost/internal';
import { checkOptionNames } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import type { ModelRequest } from '@agentrig/internal/model-layer';
import type { RetryPolicy } from '@agentrig/retry';
import { retryLayer } from '@agentrig/retry/internal';
import { checkGroup } from './check-rig-options.js';
import type { RigLayerOptions, RigOptions } from './rig-options.js';
import type { Run } from './run.js';

/** How one model is called. */
export interface ModelSettings {
  readonly retry: RetryPolicy;
  readonly metering: MeteringOptions;
}

export const LAYER_OPTION_NAMES: readonly (keyof RigLayerOptions)[] = [
  'retry',
  ...METERING_OPTION_NAMES,
];

/** Long enough for a model that reasons in silence, since a stalled stream would hang for ever. */
const STALL_MS = 300_000;

/** Follows the recorded attempts without waiting, and leaves the shared throttle alone. */
const REPLAYING: RetryPolicy = { throttle: undefined, sleep: () => {} };

/** A model's own options over the rig's. */
export function modelSettings(
  rig: RigOptions,
  own: RigLayerOptions,
  cost: CostTracker,
): ModelSettings {
  checkOptionNames('rig.fetchWith', own, LAYER_OPTION_NAMES);
  const { retry: ownRetry = {}, ...ownMetering } = own;
  checkGroup('retry', ownRetry);
  const { stallMs = STALL_MS, ...merged } = { ...rig.retry, ...givenIn(ownRetry) };
  // A throttle serves one model, so `throttle: undefined` is how a backup does without the rig's.
  const { throttle } = { ...rig.retry, ...ownRetry };
  const retry = { ...merged, stallMs, throttle };
  const metering = { ...rig.metering, ...givenIn(ownMetering) };
  // Built once now, so that a bad option is refused here and not at the first call.
  retryLayer(retry);
  costLayer(cost, metering);
  return { retry, metering };
}

export function retryPolicyFor(
  run: Run,
  request: ModelRequest,
  { retry, metering }: ModelSettings,
): RetryPolicy {
  return {
    estimatedTokens: retry.throttle && tokensOf(request, metering),
    ...retry,
    ...(run.isReplay && REPLAYING),
    onEvent(event) {
      run.report(event);
      emit(retry.onEvent, event);
    },
  };
}

/** An option that is `undefined` was not given, and must not take a limit of the rig's away. */
function givenIn<Options extends object>(options: Options): Partial<Options> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as Partial<Options>;
}

function tokensOf(
  { messages, specs, maxOutputTokens = 0 }: ModelRequest,
  { estimator, mediaTokens }: MeteringOptions,
): number {
  return (
    estimateTokens([...messages, ...specs], { estimator, mediaTokens }) +
    Math.max(0, maxOutputTokens)
  );
}
