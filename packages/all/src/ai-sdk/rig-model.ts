import { isRejectedCall, resolveModel } from '@agentrig/providers/internal/ai-sdk';
import type { FallbackOptions } from '@agentrig/retry';
import { type ModelRepairOptions, repairMiddleware } from '@agentrig/schema/ai-sdk';
import type { LanguageModel, wrapLanguageModel } from 'ai';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { rejectionLoopMiddleware } from './rejection-loop.js';
import { riggedModel } from './rigged-model.js';

/** The AI SDK model that `rigModel` returns. You can name this type without `@ai-sdk/provider`. */
export interface RiggedModel extends ReturnType<typeof wrapLanguageModel> {}

/** Options of `rigModel`. */
export interface RigModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to try in order after an outage, a rate limit or an exhausted quota. They share the
   * `label`, `retry` and token estimation options, but not a throttle. To give one its own options,
   * wrap it in `rigModel`.
   *
   * After a fallback, `step.model` still names the first model, and `step.response.modelId` names
   * the one that answered. A fallback gets file URLs as the SDK prepared them for the first model.
   */
  readonly fallbacks?: readonly LanguageModel[] | undefined;
  /**
   * How structured output is repaired. Default: a local repair first, then up to three requests in
   * all.
   *
   * The tokens of rejected answers count in `result.usage`. Repair checks the JSON Schema, and the
   * refinements of a Zod 4 schema in `Output.object`. The SDK checks other refinements afterwards,
   * and throws if they fail. A streamed answer throws `StructuredOutputError` if its repair would
   * remove a field, or change an array element, that was already sent.
   */
  readonly output?: Omit<ModelRepairOptions, 'onEvent'> | undefined;
  /**
   * Repairs a message history that the provider would reject. Your stored messages are not changed.
   * A tool call without a result needs `repairMessages`, because the SDK rejects it before calling
   * the model. Default: `true`.
   */
  readonly repairHistory?: boolean | undefined;
}

const REJECTION_LOOP = /* @__PURE__ */ rejectionLoopMiddleware(({ output }) =>
  output.type === 'error-text' && isRejectedCall(output.value) ? output.value : undefined,
);

/**
 * Wraps an AI SDK model, or a model id, in the rig. It adds output repair, fallbacks, history
 * repair, retries, budgets, tracing, recording and replay. Create it once and share it: each call
 * belongs to the run in which it is made.
 *
 * - It also takes the models of providers that were made for ai 5.
 * - A model that this rig has already wrapped keeps its retry and metering options.
 * - Put `defaultSettingsMiddleware` outside it, or the budget will not see that output limit.
 * - The SDK's `timeout` covers all attempts together. Its `firstChunkMs` and `chunkMs` also count
 *   the time spent repairing a structured answer.
 * - A tool call that the SDK itself rejects, for an unknown name or invalid input, never reaches
 *   the gate. If the model only repeats such a call, it is warned on the fourth turn, and
 *   `ToolLoopError` is thrown on the sixth, whatever `maxRepeats` is.
 * - No tool call runs from a reply that an output limit or a filter stopped. If `repairToolCall`
 *   fixes such a call, the SDK still does not run it, and the agent stops there.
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
