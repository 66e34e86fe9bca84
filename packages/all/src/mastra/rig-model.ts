import { readProperty } from '@agentrig/internal/unknown-values';
import { middlewareForRepair } from '@agentrig/providers/internal/language-model';
import {
  mastraRejectionIn,
  middlewareForMastra,
  refusalIn,
} from '@agentrig/providers/internal/mastra';
import type { FallbackOptions } from '@agentrig/retry';
import type { AgentConfig } from '@mastra/core/agent';
import type { MastraModelConfig } from '@mastra/core/llm';
import type { Mastra } from '@mastra/core/mastra';
import type { RequestContext } from '@mastra/core/request-context';
import { rejectionLoopMiddleware } from '../ai-sdk/rejection-loop.js';
import { isBehindRig, riggedModel } from '../ai-sdk/rigged-model.js';
import { readModelOptions } from '../rig/model-options.js';
import { type OutputOptions, readOutputOptions } from '../rig/output-repair.js';
import type { Rig } from '../rig/rig.js';
import type { RigLayerOptions } from '../rig/rig-options.js';
import { requireMastra } from './installed-mastra.js';
import { type Gateways, listOf, ownSettingsOf, resolveModel } from './model-choices.js';
import { forgettingEarlierAttempts, stoppingOnSpentBudget } from './run-middleware.js';

/** Whatever an agent takes as its `model`, but a function. */
type ModelChoice = Exclude<AgentConfig['model'], (...args: never[]) => unknown>;

/** What `rigModel` returns: a model for an agent, a processor or `structuredOutput`. */
export type RiggedMastraModel = Extract<
  MastraModelConfig,
  {
    readonly specificationVersion: 'v3' | 'v4';
    doGenerate(...args: never[]): PromiseLike<{ readonly content: unknown }>;
  }
>;

/** Options of `rigModel`. */
export interface RigMastraModelOptions
  extends RigLayerOptions,
    Pick<FallbackOptions, 'fallbackOnOverflow'> {
  /**
   * Models to try in order after an outage, a rate limit or an exhausted quota. If the model is a
   * list, these come after its entries. They share the `label`, `retry` and token estimation
   * options, but not a throttle. To give one its own options, wrap it in `rigModel`.
   */
  readonly fallbacks?: readonly MastraModelConfig[] | undefined;
  /**
   * How `structuredOutput` is repaired. Default: a local repair first, then up to three requests in
   * all.
   */
  readonly output?: OutputOptions | undefined;
  /**
   * Repairs a message history that the provider would reject. Your stored messages are not changed.
   * Default: `true`.
   */
  readonly repairHistory?: boolean | undefined;
}

/** What Mastra gives a function that chooses the model. */
type ModelRequestContext<Values> = {
  /** The values that the caller gave this request, such as its user or tier. */
  readonly requestContext: RequestContext<Values>;
  /** The Mastra instance, if the agent is registered with one. */
  readonly mastra?: Mastra | undefined;
};

const REJECTION_LOOP = /* @__PURE__ */ rejectionLoopMiddleware(
  (result) => refusalIn(result) ?? mastraRejectionIn(result),
);

/** The gate of the rig that each function from `rigModel` puts its models behind. */
const choosers = /* @__PURE__ */ new WeakMap<object, object>();

/**
 * Wraps a Mastra agent's model in the rig. It adds output repair, fallbacks, history repair,
 * retries, budgets, tracing, recording and replay. Create it once and share it: each call belongs
 * to the run in which it is made.
 *
 * - It takes an AI SDK model, or a string or settings for Mastra's router. With a custom `url`, a
 *   chat stream reports no usage, so its cost is estimated.
 * - In a list of `{ model }`, the later entries become fallbacks, each with its own
 *   `modelSettings`, `providerOptions` and `headers`. The `retry` option replaces `maxRetries`.
 * - Leave Mastra's error processors on. They do not repeat a call that the rig has given up on.
 *   Where Mastra would have retried an error, the original is in `lastError` instead of `cause`.
 * - A memory's own models and `structuredOutput.model` are counted only if you wrap them too.
 *
 * @example
 * const agent = new Agent({ id, name, instructions, model: rigModel(rig, 'openai/gpt-4o-mini') });
 * await rig.run({ id: 'ticket-42' }, () => agent.generate(prompt));
 */
export function rigModel<Context>(
  rig: Rig<Context>,
  model: ModelChoice,
  options?: RigMastraModelOptions,
): RiggedMastraModel;
/**
 * Wraps a function that chooses the model for each request. Use this form if you need the gateways
 * of a `Mastra` instance.
 *
 * @example
 * rigModel(rig, ({ requestContext }) => (requestContext.get('plan') === 'pro' ? large : small));
 */
export function rigModel<Context, Values = unknown>(
  rig: Rig<Context>,
  choose: (request: ModelRequestContext<Values>) => ModelChoice | Promise<ModelChoice>,
  options?: RigMastraModelOptions,
): (request: ModelRequestContext<Values>) => Promise<RiggedMastraModel>;
export function rigModel(rig: Rig, model: unknown, options: RigMastraModelOptions = {}): unknown {
  requireMastra();
  // Refuses a bad option now, and not at the first request.
  readOutputOptions(readModelOptions('rigModel', rig, options).repairOptions);
  if (typeof model !== 'function') return rigChoice(rig, model, options, undefined);
  const choose = async (request: ModelRequestContext<unknown>): Promise<object> => {
    const gateways = Object.values(request.mastra?.listGateways() ?? {});
    return rigChoice(rig, await model(request), options, gateways);
  };
  choosers.set(choose, rig.gate);
  return choose;
}

/** Whether every model that an agent with this `model` may call is behind the rig. */
export function isRigged(rig: Pick<Rig, 'gate'>, model: unknown): boolean {
  if (Array.isArray(model)) return model.every((one) => isRigged(rig, readProperty(one, 'model')));
  return typeof model === 'function' ? choosers.get(model) === rig.gate : isBehindRig(rig, model);
}

function rigChoice(
  rig: Rig,
  choice: unknown,
  options: RigMastraModelOptions,
  gateways: Gateways,
): object {
  const listed = listOf(choice);
  const [{ model }, ...others] = listed;
  const given: readonly unknown[] = options.fallbacks ?? [];
  const fallbacks = [...others.map((other) => other.model), ...given];
  const rigged = riggedModel(
    rig,
    model,
    { ...options, fallbacks },
    {
      resolve: (name, given) => resolveModel(name, given, gateways),
      aroundEach: (position) => ownSettingsOf(listed[position]),
      outermost: (output) => [
        forgettingEarlierAttempts(rig),
        middlewareForMastra(rig.gate),
        stoppingOnSpentBudget(rig),
        middlewareForRepair(...readOutputOptions(output)),
        REJECTION_LOOP,
      ],
    },
  );
  // Mastra reads this to choose a dialect for its schemas.
  const supportsStructuredOutputs = readProperty(model, 'supportsStructuredOutputs');
  return Object.assign(rigged, { supportsStructuredOutputs });
}
