import { checkOptionNames } from '@agentrig/internal/check-option-names';
import { mustBe } from '@agentrig/internal/invalid-argument';
import { addLayer, planOf } from '@agentrig/internal/langchain/amend-plan';
import type { ChatModelLike } from '@agentrig/internal/langchain/chat-model-types';
import type { ChatPlan, PlannedLayer } from '@agentrig/internal/langchain/chat-plan';
import { readProperty } from '@agentrig/internal/read-property';
import type { FallbackOptions } from '@agentrig/retry';
import { fallbackChatModel, fallbackMiddleware } from '@agentrig/retry/langchain';
import {
  type ChatRepairOptions,
  repairChatModel,
  repairMiddleware,
} from '@agentrig/schema/langchain';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';

/** Options of `rigChatModel` and `rigMiddleware`. */
export interface RigChatModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to turn to in order while the trouble is the provider's. They share `label`, `retry` and
   * the estimate's options, but not a throttle. For options of its own, give a `rigChatModel` here.
   */
  readonly fallbacks?: readonly ChatModelLike[];
  /** How answers and broken tool calls are repaired. Default: locally, then in up to three requests. */
  readonly output?: Omit<ChatRepairOptions, 'onEvent'>;
}

const OPTION_NAMES: readonly (keyof RigChatModelOptions)[] = [
  'fallbacks',
  'fallbackOnOverflow',
  'output',
  'retry',
  'label',
  'model',
  'vendor',
  'serviceTier',
  'inputMargin',
  'assumedOutputTokens',
  'estimator',
  'mediaTokens',
];

interface RigParts {
  /** The model's plan with the rig around each model that is not behind it yet. */
  planFor(model: ChatModelLike): ChatPlan;
  /** For any model but the first. */
  readonly backupLayer: PlannedLayer;
}

export function rigParts(
  owner: string,
  rig: Pick<Rig, 'layer' | 'onEvent'>,
  options: RigChatModelOptions,
): RigParts {
  checkRig(rig);
  checkOptionNames(owner, options, OPTION_NAMES);
  const { fallbacks = [], fallbackOnOverflow, output, ...own } = options;
  if (!Array.isArray(fallbacks)) throw mustBe('fallbacks', 'an array of chat models', fallbacks);
  const { onEvent } = rig;
  const { model: _, vendor: __, serviceTier: ___, retry, ...metering } = own;
  const planned = (given: RigLayerOptions): PlannedLayer => ({
    kind: 'rig',
    owner: rig,
    layer: rig.layer(given),
  });
  const firstLayer = planned(own);
  const backupLayer = planned({ ...metering, retry: { ...retry, throttle: undefined } });
  const repair = { ...output, onEvent };
  const fallback = { fallbackOnOverflow, rules: retry?.rules, onEvent };
  // Built once now, so that a bad option is refused here and not at an agent's first call.
  repairMiddleware(repair);
  if (fallbacks.length > 0) fallbackMiddleware(fallbacks, fallback);
  return {
    backupLayer,
    planFor(model) {
      const plan = planOf(
        fallbackChatModel([repairChatModel(model, repair), ...fallbacks], fallback),
      );
      const [first, ...others] = plan.routes;
      const layers = [...first.layers, firstLayer];
      return addLayer({ ...plan, routes: [{ ...first, layers }, ...others] }, backupLayer);
    },
  };
}

export function checkRig(rig: unknown): void {
  if (typeof readProperty(rig, 'layer') !== 'function')
    throw mustBe('rig', 'a rig from createRig', rig);
}
