import type { Eventually } from '../validation/types.js';
import { type FitOptions, type Fitting, fitToSchema } from './fit-to-schema.js';
import { parseClean } from './parse-clean.js';
import { Refusal } from './refusal.js';
import type { Scanned } from './scan/scanned.js';

/** Fits a text that must be one value. `scan` reads it wherever `JSON.parse` might be wrong. */
export function fitWhole(
  fit: FitOptions,
  scan: (text: string) => Scanned | Refusal,
): Eventually<Fitting | Refusal> {
  const scanned = parseClean(fit.text) ?? scan(fit.text);
  return scanned instanceof Refusal ? scanned : fitToSchema(scanned, fit);
}
