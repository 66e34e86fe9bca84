import { layerMiddleware } from '@agentrig/internal/ai-sdk/layer-middleware';
import { resolveModel } from '@agentrig/internal/ai-sdk/resolve-model';
import { invalidArgument } from '@agentrig/internal/arguments';
import type { FallbackOptions } from '@agentrig/retry';
import { fallbackMiddleware } from '@agentrig/retry/ai-sdk';
import { type ModelRepairOptions, repairMiddleware } from '@agentrig/schema/ai-sdk';
import { type LanguageModel, wrapLanguageModel } from 'ai';
import { readModelOptions } from '../rig/read-model-options.js';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { type RigSeam, seamOf } from '../rig/rig-seam.js';
import { rejectionLoopMiddleware } from './rejection-loop-middleware.js';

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
}

/** What each result of `rigModel` is without its output repair, and whose it is. */
const rigged = /* @__PURE__ */ new WeakMap<object, { seam: RigSeam; answering: RiggedModel }>();

/**
 * The model with the rig around it: output repair, fallback, then for each model retries, budgets,
 * the trace and record or replay. Build it once: each call finds its own run.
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
  const seam = seamOf(rig);
  const { first, backup, fallbacks, fallback, repair } = readModelOptions('rigModel', rig, options);
  if (rigged.get(Object(model))?.seam === seam) {
    throw invalidArgument(
      'This model is already behind this rig, and would be retried and metered twice. Pass the model as it was before.',
    );
  }
  const backups = fallbacks.map((given, index) => {
    const known = rigged.get(Object(given));
    if (known?.seam === seam) return known.answering;
    return layered(seam, resolveModel(`fallbacks[${index}]`, given), backup);
  });
  const answering = wrapLanguageModel({
    model: layered(seam, resolveModel('model', model), first),
    middleware: backups.length > 0 ? fallbackMiddleware(backups, fallback) : [],
  });
  const repairing = wrapLanguageModel({
    model: answering,
    middleware: [repairMiddleware(repair), rejectionLoopMiddleware],
  });
  rigged.set(repairing, { seam, answering });
  return repairing;
}

function layered(seam: RigSeam, model: RiggedModel, options: RigLayerOptions): RiggedModel {
  return wrapLanguageModel({ model, middleware: layerMiddleware(seam.layer(options), () => true) });
}
