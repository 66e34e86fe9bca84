// What the wrappers of a framework's models, such as `rigModel`, make of their options on any stack.

import { checkOptionGroup, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { HistoryPolicy } from '@agentrig/internal/history-policy';
import type { ModelFallback } from '@agentrig/internal/model-fallback';
import type { ModelLayer } from '@agentrig/providers';
import type { FallbackOptions } from '@agentrig/retry';
import { modelFallback } from '@agentrig/retry/internal';
import { checkRig } from './check-options.js';
import type { Rig } from './rig.js';
import { rigHistory } from './rig-history.js';
import { LAYER_OPTION_NAMES, modelSettings } from './rig-layer.js';
import type { RigLayerOptions } from './rig-options.js';
import { RIG_PARTS } from './rig-parts.js';

/** What a framework's binding takes for one model. */
export interface ModelOptions<Model, Output>
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  readonly fallbacks?: readonly Model[];
  readonly output?: Output;
  readonly repairHistory?: boolean | undefined;
}

/** The pieces that go around that model. */
interface ModelSetup<Model, Output> {
  readonly firstLayer: ModelLayer;
  /** It has none of the options that describe the first model alone. */
  readonly backupLayer: ModelLayer;
  readonly backups: readonly Model[];
  /** For each of the models. */
  readonly history: HistoryPolicy;
  /** Absent if there are no backups. */
  readonly fallback: ModelFallback | undefined;
  readonly repairOptions: Partial<Output> & Pick<Rig, 'onEvent'>;
}

export function readModelOptions<Model, Output extends object>(
  owner: string,
  rig: Pick<Rig, 'layer' | 'onEvent'>,
  options: ModelOptions<Model, Output>,
): ModelSetup<Model, Output> {
  checkRig(rig);
  checkOptionNames(owner, options, [
    'fallbacks',
    'fallbackOnOverflow',
    'output',
    'repairHistory',
    ...LAYER_OPTION_NAMES,
  ]);
  const { fallbacks = [], fallbackOnOverflow, output, repairHistory = true, ...first } = options;
  if (!Array.isArray(fallbacks)) throw mustBe('fallbacks', 'an array of models', fallbacks);
  checkOptionGroup('output', output);
  if (typeof repairHistory !== 'boolean')
    throw mustBe('repairHistory', 'true or false', repairHistory);
  const { model: _model, vendor: _vendor, serviceTier: _tier, retry: own, ...metering } = first;
  // Refuses a bad option before any of them is used.
  rig.layer(first);
  const { history, ...inner } = rigHistory(rig, { retry: own, repairHistory, fallbackOnOverflow });
  const retry = { ...own, ...inner };
  const { onEvent } = rig;
  const rigs = { retry: RIG_PARTS.readFrom(rig)?.retry };
  const { safeHostedTools } = modelSettings(rigs, { retry: own }).retry;
  const given: Partial<Output> = output ?? {};
  return {
    firstLayer: rig.layer({ ...first, retry }),
    backupLayer: rig.layer({ ...metering, retry: { ...retry, throttle: undefined } }),
    backups: fallbacks,
    history,
    fallback:
      fallbacks.length > 0
        ? modelFallback({
            fallbackOnOverflow,
            rules: retry.rules,
            safeHostedTools: retry.safeHostedTools,
            onEvent,
          })
        : undefined,
    repairOptions: { safeHostedTools, ...given, onEvent },
  };
}

/** `rig.layer` for a model that is not for chat. `owner` names its wrapper in a message about a wrong argument. */
export function layerOf(
  owner: string,
  rig: Pick<Rig, 'layer' | 'onEvent'>,
  options: RigLayerOptions = {},
): ModelLayer {
  checkRig(rig);
  checkOptionNames(owner, options, LAYER_OPTION_NAMES);
  return rig.layer(options);
}
