import { invalidArgument } from '@agentrig/internal/arguments';
import {
  middlewareForFallback,
  middlewareForHistory,
  middlewareForLayer,
  resolveModel,
  wrapModel,
} from '@agentrig/providers/internal/ai-sdk';
import type { FallbackOptions } from '@agentrig/retry';
import { type ModelRepairOptions, repairMiddleware } from '@agentrig/schema/ai-sdk';
import type { LanguageModel, wrapLanguageModel } from 'ai';
import { readModelOptions } from '../rig/model-options.js';
import type { Rig } from '../rig/rig.js';
import { LAYER_OPTION_NAMES } from '../rig/rig-layer.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { rejectionLoopMiddleware } from './rejection-loop.js';

/** What `rigModel` returns: an AI SDK model, under a name that every project can reach. */
export interface RiggedModel extends ReturnType<typeof wrapLanguageModel> {}

/** Options of `rigModel`. */
export interface RigModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to turn to in order while the trouble is the provider's. They share `label`, `retry` and
   * the estimate's options, but not a throttle. For options of its own, give a `rigModel` here.
   */
  readonly fallbacks?: readonly LanguageModel[] | undefined;
  /** How structured output is repaired. Default: locally, then in up to three requests. */
  readonly output?: Omit<ModelRepairOptions, 'onEvent'> | undefined;
  /**
   * Repairs a history that a model's provider would reject, on its way out. A call without a result
   * needs `repairMessages`, since the SDK refuses it before any model. Default: `true`.
   */
  readonly repairHistory?: boolean | undefined;
}

/** The options that only the first `rigModel` around a model can give it. */
const OWN_OPTION_NAMES = ['repairHistory', ...LAYER_OPTION_NAMES] as const;

/** What a result of `rigModel` is made of. */
interface Parts {
  /** That of the rig which it is behind. */
  readonly gate: object;
  /** The model without its output repair. */
  readonly answering: RiggedModel;
  readonly output: RigModelOptions['output'];
}

const rigged = /* @__PURE__ */ new WeakMap<object, Parts>();

/**
 * The model with the rig around it: output repair, fallback, then for each model history repair,
 * retries, budgets, the trace and record or replay. Build it once: each call finds its own run.
 * A model that is behind this rig already keeps the retries and metering that it has.
 *
 * @example
 * const model = rigModel(rig, openai('gpt-4o-mini'), { fallbacks: [anthropic('claude-haiku-4-5')] });
 * await rig.run({ id: 'ticket-42' }, () => generateText({ model, prompt }));
 */
export function rigModel<Context>(
  rig: Rig<Context>,
  model: LanguageModel,
  options: RigModelOptions = {},
): RiggedModel {
  const setup = readModelOptions('rigModel', rig, options);
  function behindThisRig(given: LanguageModel): Parts | undefined {
    const known = typeof given === 'string' ? undefined : rigged.get(given);
    return known?.gate === rig.gate ? known : undefined;
  }
  const inner = behindThisRig(model);
  const unused = inner && OWN_OPTION_NAMES.find((name) => options[name] !== undefined);
  if (unused) {
    throw invalidArgument(
      `This model is already behind this rig, so ${unused} would not apply to it. Pass the model as it was before.`,
    );
  }
  function layered(bare: RiggedModel, position: number): RiggedModel {
    const layer = position === 0 ? setup.firstLayer : setup.backupLayer;
    const middleware = middlewareForHistory(setup.history, {
      retrying: middlewareForLayer(layer, { retries: true }),
      position,
      hasBackup: position < setup.backups.length,
    });
    return wrapModel(bare, middleware);
  }
  const backups = setup.backups.map(
    (given, index) =>
      behindThisRig(given)?.answering ??
      layered(resolveModel(`fallbacks[${index}]`, given), index + 1),
  );
  const first = inner?.answering ?? layered(resolveModel('model', model), 0);
  const answering = setup.fallback
    ? wrapModel(first, middlewareForFallback(setup.fallback, backups))
    : first;
  const output = { ...inner?.output, ...options.output };
  const repairing = wrapModel(
    answering,
    repairMiddleware({ ...output, ...setup.repairOptions }),
    rejectionLoopMiddleware,
  );
  rigged.set(repairing, { gate: rig.gate, answering, output });
  return repairing;
}
