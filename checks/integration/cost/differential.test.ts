import { findPrice, PRICES, type PriceOptions, priceUsage } from '@agentrig/cost';
import { convertPrices } from '@agentrig/cost/convert';
import type { Usage } from '@agentrig/providers';
import { calcPrice, type MatchLogic, waitForUpdate } from '@pydantic/genai-prices';
import { expect, it } from 'vitest';
import { oraclePrice, providerId } from './oracle.test-support.js';

const providers = (await waitForUpdate()) ?? [];
const NOW = new Date('2026-12-25T12:00:00Z');
/** genai-prices has batch, flex and priority prices only from the day when it began to list them. */
const TIERS_LISTED_FROM = new Date('2026-10-14');
const TIERS = ['standard', 'batch', 'flex', 'priority'] as const;
const VENDORS = [...new Set(Object.values(PRICES).flatMap(({ vendor }) => vendor ?? []))];

/** genai-prices knows some models only with a region, and fine-tunes only with their job. */
function spellingsOf(id: string): string[] {
  if (id.startsWith('ft:')) return [`${id}-2024-08-06:acme::9x`, id];
  return id.endsWith('.ft') ? [`${id}-9x`] : [id, `us.${id}`];
}

function usageOf(inputTokens: number): Usage {
  const cached = { cacheReadTokens: 3001, cacheWriteTokens: 2003, cacheWrite1hTokens: 701 };
  return { inputTokens, outputTokens: 1237, ...cached };
}

/** Both sides of every number, day and hour at which the source changes a model's price. */
function edgesOf(sourceModel: unknown): { sizes: number[]; times: Date[] } {
  const text = JSON.stringify(sourceModel);
  const all = (pattern: RegExp): string[] => [...new Set(text.match(pattern))];
  const clocks = all(/(?<=_time":")[^"]+/g).map((clock) => `2026-12-25T${clock}`);
  const moments = [...all(/(?<=start_date":")[^"]+/g), ...clocks].map(Date.parse);
  return {
    sizes: [9001, ...all(/(?<="start":)\d+/g).flatMap((start) => [+start, +start + 1])],
    times: [NOW, ...moments.flatMap((ms) => [new Date(ms - 1), new Date(ms)])],
  };
}

function disagreement(model: string, usage: Usage, options: PriceOptions): string[] {
  const theirs = oraclePrice(model, usage, options) ?? Number.NaN;
  try {
    const ours = priceUsage(model, usage, options);
    if (Math.abs(ours - theirs) <= theirs * 1e-9) return [];
    return [`${model} ${JSON.stringify({ ...usage, ...options })}: ${ours}, not ${theirs}`];
  } catch (error) {
    // Where it has no price for a tier, genai-prices gives the standard one, and we refuse.
    const standard = oraclePrice(model, usage, { ...options, serviceTier: 'standard' });
    const isRefusedTier = String(error).includes(`No ${options.serviceTier} price`);
    return isRefusedTier && theirs === standard ? [] : [String(error)];
  }
}

it('agrees with genai-prices on every model, tier, threshold, date and hour', () => {
  const disagreements = Object.entries(PRICES).flatMap(([key, { vendor = '', aliases = [] }]) => {
    const ids = [key.replace(new RegExp(`^${vendor}/`), ''), ...aliases];
    const sourceOf = (id: string): unknown =>
      calcPrice({}, id, { providerId: providerId(vendor) })?.model;
    const known = ids
      .flatMap((id) => spellingsOf(id))
      .filter((id) => sourceOf(id) && findPrice(id, { vendor }));
    const [model] = known;
    if (model === undefined) return [`genai-prices does not know ${key}`];
    const { sizes, times } = edgesOf(sourceOf(model));
    const calls = times.flatMap((at) =>
      TIERS.filter((tier) => tier === 'standard' || at >= TIERS_LISTED_FROM).flatMap(
        (serviceTier) =>
          sizes.map((size) => ({ usage: usageOf(size), options: { vendor, serviceTier, at } })),
      ),
    );
    return [
      ...calls.flatMap(({ usage, options }) => disagreement(model, usage, options)),
      ...known.flatMap((id) => disagreement(id, usageOf(9001), { vendor, at: NOW })),
    ];
  });

  expect(disagreements).toEqual([]);
});

it('prices every id that genai-prices spells out for our vendors, if tokens price it', () => {
  const exactIds = (rule: MatchLogic): string[] => {
    if ('or' in rule) return rule.or.flatMap(exactIds);
    return 'equals' in rule ? [rule.equals] : [];
  };
  const disagreements = VENDORS.flatMap((vendor) => {
    const models = providers.find(({ id }) => id === providerId(vendor))?.models ?? [];
    const options = { vendor, at: NOW };
    return models
      .flatMap(({ match }) => exactIds(match))
      .filter((id) => oraclePrice(id, usageOf(9001), options))
      .flatMap((id) => disagreement(id, usageOf(9001), options));
  });

  expect(VENDORS).toEqual(
    expect.arrayContaining(
      'openai azure anthropic google bedrock groq mistral deepseek xai cohere'.split(' '),
    ),
  );
  expect(disagreements).toEqual([]);
});

it("converts all of genai-prices' providers, as a refresh does", () => {
  const { prices } = convertPrices(JSON.parse(JSON.stringify(providers))).file;

  expect(Object.keys(prices).length).toBeGreaterThan(1500);
  expect(prices['openrouter/openai/gpt-4o']).toMatchObject({ input: 2.5, output: 10 });
});
