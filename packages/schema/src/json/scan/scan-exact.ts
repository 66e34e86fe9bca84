import { Refusal } from '../refusal.js';
import { scanWhole } from './scan-whole.js';
import type { Scanned } from './scanned.js';

/** Reads a text that must be JSON to the letter: the first repair it would need is the fault. */
export function scanExact(text: string): Scanned | Refusal {
  const scanned = scanWhole(text, { isLiteral: true });
  const [first] = scanned instanceof Refusal ? [] : scanned.repairs;
  if (!first || !('position' in first)) return scanned;
  const problem = `the text is not exact JSON (${first.kind.replace('_', ' ')})`;
  return new Refusal('syntax', first.position, problem);
}
