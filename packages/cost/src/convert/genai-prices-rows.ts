import { isRecord } from '@agentrig/internal/unknown-values';
import { canonicalVendor } from '../pricing/spellings.js';
import { idsOf } from './genai-prices-ids.js';
import { toModelPrice } from './genai-prices-schedule.js';
import type { SourceProvider } from './genai-prices-types.js';
import type { SourceRow } from './source-row.js';
import { tableKey } from './table-key.js';

export function isGenaiPrices(data: unknown): data is SourceProvider[] {
  return Array.isArray(data) && data.length > 0 && data.every(isProvider);
}

export function genaiPricesRows(providers: readonly SourceProvider[], today: string): SourceRow[] {
  return providers.flatMap(({ id: provider, models }) => {
    const vendor = canonicalVendor(provider);
    return models.map((model) => ({
      name: `${provider}/${model.id}`,
      read() {
        const price = toModelPrice(model, today);
        if (!price) return undefined;
        const [id = model.id, ...aliases] = idsOf(model, models, vendor);
        return [tableKey(vendor, id), { vendor, ...price, ...(aliases.length > 0 && { aliases }) }];
      },
    }));
  });
}

function isProvider(value: unknown): boolean {
  return (
    isRecord(value) &&
    typeof value.id === 'string' &&
    Array.isArray(value.models) &&
    value.models.every(
      (model) => isRecord(model) && typeof model.id === 'string' && isRecord(model.match),
    )
  );
}
