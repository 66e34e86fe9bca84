import { MAX_DEPTH } from './limits.js';
import { MAY_BE_MISREAD } from './scan/backslash-reader.js';
import type { Scanned } from './scan/scanned.js';

/**
 * The fast path, for an object or array that `JSON.parse` reads right. Gives nothing wherever the
 * scanner might disagree: `JSON.parse` keeps the last of two equal keys and rounds long integers.
 */
export function parseClean(text: string, start = 0): Scanned | undefined {
  const last = text.trimEnd().at(-1);
  if (last !== '}' && last !== ']') return undefined;
  if (text.includes('\\') && MAY_BE_MISREAD.test(text)) return undefined;
  let value: object;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  const survey: Survey = { keys: 0, hasNumberList: false };
  if (!isPlain(value, 1, survey) || survey.keys !== countKeys(text)) return undefined;
  if (survey.hasNumberList && /\d,\d{3}/.test(text) && /\d, -?\d/.test(text)) return undefined;
  return { value, start, end: start + text.length, repairs: [], doubtfulNumbers: [] };
}

interface Survey {
  keys: number;
  /** Some list holds a number that could be a group of thousands. */
  hasNumberList: boolean;
}

function isPlain(value: unknown, depth: number, survey: Survey): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return true;
  if (depth > MAX_DEPTH) return false;
  const isList = Array.isArray(value);
  const children: unknown[] = isList ? value : Object.values(value);
  if (!isList) survey.keys += children.length;
  for (const child of children) {
    if (typeof child === 'string') continue;
    if (isList && typeof child === 'number' && child >= 100) survey.hasNumberList = true;
    if (!isPlain(child, depth + 1, survey)) return false;
  }
  return true;
}

/** Never counts too few: text inside a string can only add to it, which costs a slower read. */
function countKeys(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let quote = colon - 1;
    while (text.charCodeAt(quote) <= 0x20) quote--;
    if (text.charCodeAt(quote) !== 0x22) continue;
    const isEscaped = text.charCodeAt(quote - 1) === 0x5c && text.charCodeAt(quote - 2) !== 0x5c;
    if (!isEscaped) count++;
  }
  return count;
}
