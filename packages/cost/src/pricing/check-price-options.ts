import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import type { PriceOptions, ServiceTier } from './model-price.js';

/** With those that only a tracker reads, so that one object can serve every method. */
const OPTION_NAMES = ['vendor', 'serviceTier', 'at', 'label', 'signal', 'model', 'estimated'];
const TIERS: readonly ServiceTier[] = ['standard', 'default', 'batch', 'flex', 'priority'];
/** The longest ARN that Bedrock accepts. */
const MAX_ID_LENGTH = 2048;

/** Throws unless `value` can be the id of a model or a vendor. */
export function checkId(name: string, value: unknown): void {
  if (typeof value === 'string' && value.length <= MAX_ID_LENGTH && value.trim() !== '') return;
  throw mustBe(name, `a name of 1 to ${MAX_ID_LENGTH} characters`, value);
}

export function checkPriceOptions(options: PriceOptions): void {
  checkOptionNames('Pricing', options, OPTION_NAMES);
  const { serviceTier, at } = options;
  if (serviceTier !== undefined && !TIERS.includes(serviceTier)) {
    throw mustBe('serviceTier', `one of ${TIERS.join(', ')}`, serviceTier);
  }
  if (at !== undefined && !Number.isFinite(at?.getTime?.())) throw mustBe('at', 'a valid Date', at);
}
