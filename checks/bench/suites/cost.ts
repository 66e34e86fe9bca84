import { CostTracker, priceUsage } from '@agentrig/cost';
import { calcPrice } from '@pydantic/genai-prices';
import { type Figure, race, report } from '../measure.js';

const usage = { inputTokens: 12_000, outputTokens: 800, cacheReadTokens: 4000 };
const peerUsage = { input_tokens: 12_000, output_tokens: 800, cache_read_tokens: 4000 };

const CALLS = [
  { name: 'an exact id', model: 'gpt-4o' },
  { name: 'a dated id with dated prices', model: 'o3-2025-04-16' },
  { name: 'prices by the hour', model: 'deepseek-v4-flash' },
  {
    name: 'a Bedrock id',
    model: 'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    vendor: 'bedrock',
  },
];

const figures: Figure[] = [];
for (const { name, model, vendor } of CALLS) {
  // The first call indexes the table, and would leave `race` with batches of one call.
  priceUsage(model, usage, { vendor });
  const { ours, peer } = await race({
    ours: () => priceUsage(model, usage, { vendor }),
    peer: () => calcPrice(peerUsage, model, { providerId: vendor }),
  });
  figures.push({
    name: `priceUsage, ${name}`,
    value: peer / ours,
    unit: 'x faster than genai-prices',
    target: { atLeast: 50 },
    detail: `${Math.round(ours)} ns against ${Math.round(peer)} ns`,
  });
}

const tracker = new CostTracker({ budgetUsd: 1e9 });
(await tracker.reserve('gpt-4o', usage)).settle(usage);
const { record, hold } = await race({
  record: () => tracker.record('gpt-4o', usage),
  hold: async () => (await tracker.reserve('gpt-4o', usage)).settle(usage),
});
report([
  ...figures,
  { name: 'record under a budget', value: record / 1000, unit: 'µs' },
  { name: 'reserve and settle', value: hold / 1000, unit: 'µs' },
]);
