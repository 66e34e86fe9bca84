import { checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import { checkedTokens, type EstimateTokensOptions } from './context/estimate-tokens.js';
import { checkId, checkPriceOptions, type PriceOptions } from './pricing/model-price.js';
import { type CostTracker, checkLabel } from './tracker/cost-tracker.js';

/**
 * The methods of a `CostTracker` that metering uses. A tracker from any installed version has them.
 */
export type CostMeter = Pick<CostTracker, 'reserve' | 'worstCaseUsage' | 'findPrice'>;

/**
 * How calls are priced and reserved for. `vendor` and `serviceTier` override the request's own.
 *
 * Before each attempt, a call reserves:
 * - its estimated messages, tools and output schema, times `inputMargin`, at the highest input
 *   rate;
 * - its output limit, or else `assumedOutputTokens`, for each choice;
 * - the stored response or conversation that it continues, if this tracker has seen that;
 * - other units, such as images. An unlimited search tool reserves five searches, or one on Gemini.
 *
 * If the money is only held by other calls, it waits for them in order of arrival, until its signal
 * aborts or its retry deadline passes. It is refused when spending leaves too little, or after 15
 * minutes without progress (10 seconds for a call made inside another call).
 *
 * Afterwards, it counts as:
 * - the reported usage, priced for the model, tier, speed and region that served it;
 * - an estimate if it reported no usage, with all the reserved output if the model may reason;
 * - nothing if it was rejected or never connected;
 * - its whole hold if it was aborted or lost before any reply, or got a 504, 520, 524 or 598;
 * - its whole hold if it went to an unknown endpoint with a priced model and no readable usage.
 *
 * A queued response (`background: true`) keeps its hold until you retrieve it through the same
 * tracker. Other calls stop waiting for it after a minute without a retrieval, and after a day it
 * counts as its whole hold.
 */
export interface MeteringOptions
  extends Pick<PriceOptions, 'vendor' | 'serviceTier'>,
    EstimateTokensOptions {
  /** The row of `byLabel()` that the calls are counted in. */
  readonly label?: string | undefined;
  /** The model to price when the request names something else, such as an Azure deployment. */
  readonly model?: string | undefined;
  /** The safety factor on the estimated input. Default 1.25. */
  readonly inputMargin?: number | undefined;
  /**
   * The output to reserve for each reply of a call that sets no limit. A longer reply can exceed
   * the budget. Default 4,096.
   */
  readonly assumedOutputTokens?: number | undefined;
  /**
   * Refuses what cannot be priced: a request that would emit `cost.unmetered` throws
   * `UnmeteredCallError`, and under a budget a missing rate throws `UnknownModelError`. Default:
   * `false`, or the rig's `strict`.
   *
   * A call also reserves more: the model's maximum output if it sets no limit, the whole context
   * window if it continues a context of unknown size, each advisor, compaction and generated image
   * that it allows, and 10,000 tokens for each search or fetched page. A 502, or a reply that
   * breaks off without usage, counts as the whole reservation.
   */
  readonly strict?: boolean | undefined;
}

/** For a binding that takes these among other options. */
export const METERING_OPTION_NAMES: readonly (keyof MeteringOptions)[] = [
  'label',
  'model',
  'vendor',
  'serviceTier',
  'inputMargin',
  'assumedOutputTokens',
  'strict',
  'estimator',
  'mediaTokens',
];

export function checkMetering(tracker: CostMeter, options: MeteringOptions): void {
  if (typeof readProperty(tracker, 'reserve') !== 'function') {
    throw mustBe('tracker', 'a CostTracker', tracker);
  }
  checkOptionNames('Metering', options, METERING_OPTION_NAMES);
  const { label, model, vendor, serviceTier, strict, estimator, mediaTokens } = options;
  checkLabel(label);
  if (model !== undefined) checkId('model', model);
  checkPriceOptions({ vendor, serviceTier });
  if (strict !== undefined && typeof strict !== 'boolean') {
    throw mustBe('strict', 'true or false', strict);
  }
  checkFunction('estimator', estimator);
  if (typeof mediaTokens !== 'function') checkedTokens('mediaTokens', mediaTokens ?? 0);
  for (const name of ['inputMargin', 'assumedOutputTokens'] as const) {
    const value = options[name];
    if (value !== undefined && !(Number.isFinite(value) && value >= 1)) {
      throw mustBe(name, 'a number of at least 1', value);
    }
  }
}
