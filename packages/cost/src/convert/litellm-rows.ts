import { isRecord } from '@agentrig/internal/unknown-values';
import type { ListedPrice, TokenRates } from '../pricing/model-price.js';
import { canonicalVendor } from '../pricing/vendors.js';
import { type LiteLlmEntry, liteLlmRates } from './litellm-rates.js';
import type { SourceRow } from './source-row.js';
import { tableKey } from './table-key.js';

const TIER_SUFFIXES = { batch: '_batches', flex: '_flex', priority: '_priority' };
const TOKEN_MODES: readonly unknown[] = ['chat', 'completion', 'responses', 'embedding', undefined];

export function isLiteLlm(data: unknown): data is LiteLlmEntry {
  return isRecord(data) && Object.values(data).some(isModel);
}

export function liteLlmRows(data: LiteLlmEntry): SourceRow[] {
  return Object.entries(data).flatMap(([name, entry]) =>
    isModel(entry) && name !== 'sample_spec' ? [{ name, read: () => toListing(name, entry) }] : [],
  );
}

function isModel(entry: unknown): entry is LiteLlmEntry {
  return isRecord(entry) && typeof entry.litellm_provider === 'string';
}

function toListing(name: string, entry: LiteLlmEntry): [string, ListedPrice] | undefined {
  const standard = liteLlmRates(entry, '');
  if (!standard || !isPricedByTokens(entry) || lacksRate(standard, entry)) return undefined;
  const vendor = canonicalVendor(String(entry.litellm_provider));
  const id = name
    .toLowerCase()
    .replace(/^([^/]+)\//, (whole, prefix) => (canonicalVendor(prefix) === vendor ? '' : whole));
  const tiers = Object.entries(TIER_SUFFIXES).map(([tier, suffix]) => [
    tier,
    liteLlmRates(entry, suffix),
  ]);
  const contextWindow = Number(entry.max_input_tokens) || undefined;
  return [
    tableKey(vendor, id),
    { vendor, ...standard, ...Object.fromEntries(tiers), contextWindow },
  ];
}

function isPricedByTokens(entry: LiteLlmEntry): boolean {
  const output = entry.output_cost_per_token;
  return (
    TOKEN_MODES.includes(entry.mode) &&
    (entry.output_cost_per_reasoning_token ?? output) === output &&
    !entry.input_cost_per_request &&
    !entry.tiered_pricing
  );
}

/** The source writes 0 for a price that it does not know, as well as for a free model. */
function lacksRate({ input, output }: TokenRates, { mode }: LiteLlmEntry): boolean {
  return input === 0 || (output === 0 && mode !== 'embedding');
}
