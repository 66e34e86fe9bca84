import { mustBe } from '@agentrig/internal/invalid-argument';
import { isRecord } from '@agentrig/internal/is-record';
import type { ListedPrice, TierRates, TokenRates } from '../pricing/model-price.js';
import { canonicalVendor } from '../pricing/vendors.js';
import type { SourceRow } from './source-row.js';
import { tableKey } from './table-key.js';

type Entry = Readonly<Record<string, unknown>>;

const TIER_SUFFIXES = { batch: '_batches', flex: '_flex', priority: '_priority' };
const TOKEN_MODES: readonly unknown[] = ['chat', 'completion', 'responses', 'embedding', undefined];

export function isLiteLlm(data: unknown): data is Entry {
  return isRecord(data) && Object.values(data).some(isModel);
}

export function liteLlmRows(data: Entry): SourceRow[] {
  return Object.entries(data).flatMap(([name, entry]) =>
    isModel(entry) && name !== 'sample_spec' ? [{ name, read: () => toListing(name, entry) }] : [],
  );
}

function isModel(entry: unknown): entry is Entry {
  return isRecord(entry) && typeof entry.litellm_provider === 'string';
}

function toListing(name: string, entry: Entry): [string, ListedPrice] | undefined {
  const standard = toTierRates(entry, '');
  // The source writes 0 for a price that it does not know, as well as for a free model.
  if (!standard || standard.input + standard.output === 0 || !isPricedByTokens(entry)) {
    return undefined;
  }
  const vendor = canonicalVendor(String(entry.litellm_provider));
  const id = name
    .toLowerCase()
    .replace(/^([^/]+)\//, (whole, prefix) => (canonicalVendor(prefix) === vendor ? '' : whole));
  const tiers = Object.entries(TIER_SUFFIXES).map(([tier, suffix]) => [
    tier,
    toTierRates(entry, suffix),
  ]);
  const contextWindow = Number(entry.max_input_tokens) || undefined;
  return [
    tableKey(vendor, id),
    { vendor, ...standard, ...Object.fromEntries(tiers), contextWindow },
  ];
}

function isPricedByTokens(entry: Entry): boolean {
  const output = entry.output_cost_per_token;
  return (
    TOKEN_MODES.includes(entry.mode) &&
    (output != null || entry.mode === 'embedding') &&
    (entry.output_cost_per_reasoning_token ?? output) === output &&
    !entry.input_cost_per_request &&
    !entry.tiered_pricing
  );
}

function toTierRates(entry: Entry, tier: string): TierRates | undefined {
  if (entry[`input_cost_per_token${tier}`] == null) return undefined;
  const longContext = Object.keys(entry)
    .flatMap((field) => /^input_cost_per_token_above_(\d+)k_tokens$/.exec(field)?.[1] ?? [])
    .sort((a, b) => Number(a) - Number(b))
    .map((thousands) => ({
      aboveTokens: Number(thousands) * 1000,
      ...toRates(entry, `_above_${thousands}k_tokens`, tier),
    }));
  return { ...toRates(entry, '', tier), ...(longContext.length > 0 && { longContext }) };
}

/** Where no rate is given for both the length and the tier, the dearer of the two is taken. */
function toRates(entry: Entry, length: string, tier: string): TokenRates {
  const perMillion = (field: string): number | undefined => {
    const either = [length, tier].flatMap((suffix) => rateOf(entry, field + suffix) ?? []);
    const dearer = either.length > 0 ? Math.max(...either) : rateOf(entry, field);
    return rateOf(entry, field + length + tier) ?? dearer;
  };
  return {
    input: perMillion('input_cost_per_token') ?? 0,
    output: perMillion('output_cost_per_token') ?? 0,
    cacheRead: perMillion('cache_read_input_token_cost'),
    // A 0 here means that writing costs nothing on top of the input rate.
    cacheWrite: perMillion('cache_creation_input_token_cost') || undefined,
    cacheWrite1h: perMillion('cache_creation_input_token_cost_above_1hr') || undefined,
  };
}

function rateOf(entry: Entry, field: string): number | undefined {
  const perToken = entry[field] ?? undefined;
  if (perToken === undefined) return undefined;
  if (typeof perToken !== 'number') throw mustBe(field, 'a number', perToken);
  return Number((perToken * 1e6).toPrecision(12));
}
