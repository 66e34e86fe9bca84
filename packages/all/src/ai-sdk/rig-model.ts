import { isRejectedCall, resolveModel } from '@agentrig/providers/internal/ai-sdk';
import type { FallbackOptions } from '@agentrig/retry';
import { type ModelRepairOptions, repairMiddleware } from '@agentrig/schema/ai-sdk';
import type { LanguageModel, wrapLanguageModel } from 'ai';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { rejectionLoopMiddleware } from './rejection-loop.js';
import { riggedModel } from './rigged-model.js';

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

const REJECTION_LOOP = /* @__PURE__ */ rejectionLoopMiddleware(({ output }) =>
  output.type === 'error-text' && isRejectedCall(output.value) ? output.value : undefined,
);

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
  return riggedModel(rig, model, options, {
    resolve: resolveModel,
    outermost: (output) => [repairMiddleware(output), REJECTION_LOOP],
  });
}
