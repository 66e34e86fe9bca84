import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { FallbackOptions } from '@agentrig/retry';
import { checkGroup } from './check-rig-options.js';
import { LAYER_OPTION_NAMES } from './model-settings.js';
import type { Rig } from './rig.js';
import type { RigLayerOptions } from './rig-options.js';

/** What a framework's binding takes for one model. */
interface ModelOptions<Model, Repair>
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  readonly fallbacks?: readonly Model[];
  readonly output?: Repair;
}

/** Those options, sorted by the piece that takes them. */
interface ModelSetup<Model, Repair> {
  readonly first: RigLayerOptions;
  /** Without what describes the first model alone. */
  readonly backup: RigLayerOptions;
  readonly fallbacks: readonly Model[];
  readonly fallback: FallbackOptions;
  readonly repair: Partial<Repair> & Pick<Rig, 'onEvent'>;
}

export function readModelOptions<Model, Repair extends object>(
  owner: string,
  rig: Pick<Rig, 'onEvent'>,
  options: ModelOptions<Model, Repair>,
): ModelSetup<Model, Repair> {
  checkOptionNames(owner, options, [
    'fallbacks',
    'fallbackOnOverflow',
    'output',
    ...LAYER_OPTION_NAMES,
  ]);
  const { fallbacks = [], fallbackOnOverflow, output, ...first } = options;
  if (!Array.isArray(fallbacks)) throw mustBe('fallbacks', 'an array of models', fallbacks);
  checkGroup('output', output);
  const { model: _model, vendor: _vendor, serviceTier: _tier, retry, ...metering } = first;
  const { onEvent } = rig;
  const given: Partial<Repair> = output ?? {};
  return {
    first,
    backup: { ...metering, retry: { ...retry, throttle: undefined } },
    fallbacks,
    fallback: { fallbackOnOverflow, rules: retry?.rules, onEvent },
    repair: { ...given, onEvent },
  };
}
