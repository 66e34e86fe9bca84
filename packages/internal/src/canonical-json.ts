import { jsonText } from './json-text.js';

/** JSON text that is the same for equal values, key order aside. Never throws. */
export function canonicalJson(value: unknown): string {
  return jsonText(value, { sortKeys: true });
}
