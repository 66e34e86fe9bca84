import { mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { ListedPrice, TierRates, TokenRates } from '../pricing/model-price.js';
import { canonicalVendor } from '../pricing/spellings.js';
import type { SourceRow } from './source-row.js';
import { tableKey } from './table-key.js';

/** One model in LiteLLM's file. A rate's field name ends in its length and then its tier, if any. */
type LiteLlmEntry = Readonly<Record<string, unknown>>;

const INPUT = 'input_cost_per_token';
const LONG_INPUT = /^input_cost_per_token_above_(\d+)k_tokens$/;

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

/** The rates of the tier whose fields end in `tier`, or `undefined` if it has none. */
function liteLlmRates(entry: LiteLlmEntry, tier: string): TierRates | undefined {
  if (entry[INPUT + tier] == null) return undefined;
  const longContext = Object.keys(entry)
    .flatMap((field) => LONG_INPUT.exec(field)?.[1] ?? [])
    .sort((a, b) => Number(a) - Number(b))
    .map((thousands) => ({
      aboveTokens: Number(thousands) * 1000,
      ...toRates(entry, `_above_${thousands}k_tokens`, tier),
    }));
  return { ...toRates(entry, '', tier), ...(longContext.length > 0 && { longContext }) };
}

/** The source seldom gives a rate for a length and a tier together. Vendors multiply the two. */
function toRates(entry: LiteLlmEntry, length: string, tier: string): TokenRates {
  const perMillion = (field: string): number | undefined => {
    const base = rateOf(entry, field);
    const derived = base && base * factorOf(entry, field, length) * factorOf(entry, field, tier);
    const perToken = rateOf(entry, field + length + tier) ?? derived;
    return perToken && Number((perToken * 1e6).toPrecision(12));
  };
  return {
    input: perMillion(INPUT) ?? 0,
    output: perMillion('output_cost_per_token') ?? 0,
    cacheRead: perMillion('cache_read_input_token_cost'),
    // A 0 here means that writing costs nothing on top of the input rate.
    cacheWrite: perMillion('cache_creation_input_token_cost') || undefined,
    cacheWrite1h: perMillion('cache_creation_input_token_cost_above_1hr') || undefined,
  };
}

/** What a suffix does to a rate. A cache rate without one rises with the input's, and never falls. */
function factorOf(entry: LiteLlmEntry, field: string, suffix: string): number {
  const base = rateOf(entry, field);
  const changed = rateOf(entry, field + suffix);
  if (base && changed) return changed / base;
  return field.startsWith('cache_') ? Math.max(1, factorOf(entry, INPUT, suffix)) : 1;
}

function rateOf(entry: LiteLlmEntry, field: string): number | undefined {
  const perToken = entry[field] ?? undefined;
  if (perToken === undefined || typeof perToken === 'number') return perToken;
  throw mustBe(field, 'a number', perToken);
}
