import { cutOff, Refusal } from '../refusal.js';
import { NEEDS_MORE, type ScanOptions } from './cursor.js';
import { unexpected } from './read-atom.js';
import { type Scanned, toScanned } from './scanned.js';
import { Scanner } from './scanner.js';
import { skipTrivia } from './skip-trivia.js';

/** Reads a text that must be one value and nothing else. */
export function scanWhole(text: string, options?: ScanOptions): Scanned | Refusal {
  if (text.trim() === '') return new Refusal('no_json', 0, 'the text is empty');
  if (/^\s*```/.test(text)) return new Refusal('syntax', 0, 'the JSON is inside a code fence');
  const scanner = new Scanner(text, 0, options);
  const { cursor } = scanner;
  const halt = scanner.scan() ?? skipTrivia(cursor);
  if (halt) return halt === NEEDS_MORE ? cutOff(text.length) : halt;
  if (cursor.position < text.length) return unexpected(cursor, 'the end of the text');
  return toScanned(scanner, 0);
}
