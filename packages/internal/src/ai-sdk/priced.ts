import type { ModelPricer } from '../model-layer.js';
import type { Params } from './types.js';

/** Registered, because the package that sets it is not the one that reads it. */
export const COST_OF: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.ai-sdk.cost-of');

export type PricedParams = Params & { readonly [COST_OF]?: ModelPricer };

/** Carries a metering middleware's prices to a tracing middleware inside it. */
export function priced(params: Params, costOf: ModelPricer | undefined): PricedParams {
  return costOf ? { ...params, [COST_OF]: costOf } : params;
}
