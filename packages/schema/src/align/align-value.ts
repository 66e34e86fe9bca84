import type { JsonRepair } from '../json/repair.js';
import type { JsonSchema } from '../validation/types.js';

export function alignValue(
  value: unknown,
  _schema: JsonSchema | undefined,
): { value: unknown; repairs: JsonRepair[] } {
  return { value, repairs: [] };
}
