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
   * Models to try in order after an outage, a rate limit or an exhausted quota. They share the
   * `label`, `retry` and token estimation options, but not a throttle. To give one its own options,
   * wrap it in `rigModel`.
   *
   * With `previousResponseId` or `conversationId`, a Chat Completions fallback is skipped, because
   * it would answer without the history.
   */
  readonly fallbacks?: readonly (Model | string)[] | undefined;
  /**
   * How the answer to an `outputType` is repaired. Default: a local repair first, then up to three
   * requests in all. Only the JSON Schema is checked, so a failed Zod refinement throws the SDK's
   * own error.
   */
  readonly output?: OutputOptions | undefined;
  /**
   * Repairs a message history that the provider would reject. Your stored messages are not changed.
   * Default: `true`.
   */
  readonly repairHistory?: boolean | undefined;
}

const PIECES: ModelPieces<Model | string, AnsweringModel, Model, OutputOptions> = {
  known: /* @__PURE__ */ new WeakMap(),
  layered: layeredModel,
  withFallback: modelWithFallback,
  repaired: (model, output) => repairedModel(model, ...readOutputOptions(output)),
};

/**
 * Wraps an OpenAI Agents model in the rig. It adds output repair, fallbacks, history repair,
 * retries, budgets, tracing, recording and replay. Create it once and share it: each call belongs
 * to the run in which it is made.
 *
 * - A name is looked up in the SDK's default provider. It gets the SDK's default settings for that
 *   name if neither the agent nor the runner has any.
 * - The rig's retries replace the client's and those of `modelSettings.retry`. That policy still
 *   decides what happens after the runner's own `modelSettings.timeoutMs`.
 * - A text answer that is cut off throws `ModelBehaviorError`, on Chat Completions too.
 * - For a `Model` that is not one of the SDK's OpenAI models, pass the `model` option so that it
 *   can be priced. Turn off its own retries and pass `retry`, which may be `{}`, or the rig warns.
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
