import { isObject } from '@agentrig/internal/unknown-values';
import {
  type AnsweringModel,
  layeredModel,
  mayRetryItself,
  modelWithFallback,
  repairedModel,
} from '@agentrig/providers/internal/openai-agents';
import type { FallbackOptions } from '@agentrig/retry';
import type { Model } from '@openai/agents';
import { composeModel, type ModelPieces } from '../rig/compose-model.js';
import { type OutputOptions, readOutputOptions } from '../rig/output-repair.js';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { RIG_PARTS } from '../rig/rig-parts.js';

/** Options of `rigModel` for the OpenAI Agents SDK. */
export interface AgentsModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to turn to in order while the trouble is the provider's. They share `label`, `retry` and
   * the estimate's options, but not a throttle. For options of its own, give a `rigModel` here.
   */
  readonly fallbacks?: readonly (Model | string)[] | undefined;
  /** How an answer to an `outputType` is repaired. Default: locally, then in up to three requests. */
  readonly output?: OutputOptions | undefined;
  /** Repairs a history that a model's provider would reject, on its way out. Default: `true`. */
  readonly repairHistory?: boolean | undefined;
}

const PIECES: ModelPieces<Model | string, AnsweringModel, Model, OutputOptions> = {
  known: /* @__PURE__ */ new WeakMap(),
  layered: layeredModel,
  withFallback: modelWithFallback,
  repaired: (model, output) => repairedModel(model, ...readOutputOptions(output)),
};

/**
 * The model with the rig around it: output repair, fallback, then for each model history repair,
 * retries, budgets, the trace and record or replay. A name is looked up in the SDK's default
 * provider. Build it once: each call finds its own run.
 *
 * @example
 * const agent = new Agent({ name: 'Support', model: rigModel(rig, 'gpt-5', { fallbacks: ['gpt-4o'] }) });
 * await rig.run({ id: 'ticket-42' }, () => run(agent, prompt));
 */
export function rigModel<Context>(
  rig: Rig<Context>,
  model: Model | string,
  options: AgentsModelOptions = {},
): Model {
  const rigged = composeModel(rig, model, options, PIECES);
  const given = [model, ...(options.fallbacks ?? [])].filter((one) => !isRigged(rig, one));
  if (options.retry === undefined && given.some(mayRetryItself)) {
    RIG_PARTS.readFrom(rig)?.gaps.report({ reason: 'own_retries' });
  }
  return rigged;
}

/** Whether `rigModel` gave this model, for this rig. */
export function isRigged(rig: { readonly gate: object }, model: unknown): boolean {
  return isObject(model) && PIECES.known.get(model)?.gate === rig.gate;
}
