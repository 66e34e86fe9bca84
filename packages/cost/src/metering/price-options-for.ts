import type { ModelRequest } from '@agentrig/internal/model-layer';
import { EXTRA_TIERS, type PriceOptions, type ServiceTier } from '../pricing/model-price.js';
import { canonicalVendor } from '../pricing/vendors.js';
import type { CostMeter, MeteringOptions } from './metering-options.js';

/** Other vendors speak these two formats, so a client of either says little about who bills. */
const WIDELY_SPOKEN = ['openai', 'anthropic'];

export function priceOptionsFor(
  tracker: CostMeter,
  model: string,
  request: ModelRequest,
  options: MeteringOptions,
): PriceOptions {
  const { vendor } = request;
  const isMisleading =
    vendor !== undefined &&
    WIDELY_SPOKEN.includes(canonicalVendor(vendor)) &&
    !tracker.findPrice(model, { vendor });
  return {
    vendor: options.vendor ?? (isMisleading ? undefined : vendor),
    serviceTier: options.serviceTier ?? serviceTierNamed(request.serviceTier),
  };
}

/** Providers also say `auto`, `on_demand` or `standard_only`, which all bill the standard price. */
export function serviceTierNamed(name: string | undefined): ServiceTier | undefined {
  if (name === undefined) return undefined;
  // OpenAI's newer name for the same tier.
  if (name === 'fast') return 'priority';
  return EXTRA_TIERS.find((tier) => tier === name) ?? 'standard';
}
