import { isMisread } from '@agentrig/internal/exact-number';
import { isContainer } from './json-value.js';
import { MAX_DEPTH } from './refusal.js';
import { MAY_BE_MISREAD } from './scan/decode-string.js';
import type { Scanned } from './scan/scanner.js';

const BARE_FIRST_KEY = /^[\s[]*\{\s*[^\s"}]/;
const TRAILING_COMMA = /,\s*[\]}]/;
const TAIL_LENGTH = 100;

/**
 * The fast path, for an object or array that `JSON.parse` reads right. Gives nothing wherever the
 * scanner might disagree: `JSON.parse` keeps the last of two equal keys and rounds long numbers.
 */
export function parseClean(text: string, start = 0): Scanned | undefined {
  const last = text.trimEnd().at(-1);
  if ((last !== '}' && last !== ']') || isLikelyBroken(text)) return undefined;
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
  if (mayLoseFraction(text)) return undefined;
  return { value, start, end: start + text.length, repairs: [], doubtfulNumbers: [] };
}

/** A failing `JSON.parse` is slow, so this first checks both ends for the usual mistakes. */
function isLikelyBroken(text: string): boolean {
  return BARE_FIRST_KEY.test(text) || TRAILING_COMMA.test(text.slice(-TAIL_LENGTH));
}

interface Survey {
  keys: number;
  /** Some list holds a number that could be a group of thousands. */
  hasNumberList: boolean;
}

function isPlain(value: unknown, depth: number, survey: Survey): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  if (!isContainer(value)) return true;
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    for (const item of value) {
      if (typeof item === 'number' && item >= 100) survey.hasNumberList = true;
      if (!isPlain(item, depth + 1, survey)) return false;
    }
    return true;
  }
  for (const child of Object.values(value)) {
    survey.keys++;
    if (typeof child !== 'string' && !isPlain(child, depth + 1, survey)) return false;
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

// A double holds any 15 digits. So to be rounded to a whole number, a decimal must have a long run
// of 0s or 9s after its point, or many digits before it, or an exponent that moves the point.
const SUSPECT_POINT = /\.(?:0{6}|9{6}|(?<=\d{10}\.)|\d{7,}e\+?\d)/iy;
const SUSPECT_MINUS = /(?<=\de)-(?:\d{3}|(?<=\d{16}e-))/iy;
const NUMBER_AROUND = /(?<=([\d.]*e?))[\d.e+-]+/iy;

/**
 * Whether `JSON.parse` may round a fraction in this text to a whole number. Digits inside a string
 * count too, which only costs a slower read.
 */
function mayLoseFraction(text: string): boolean {
  return isMisreadAtAny('.', SUSPECT_POINT, text) || isMisreadAtAny('-', SUSPECT_MINUS, text);
}

/** Finding each mark with `indexOf` is several times faster than searching with the pattern. */
function isMisreadAtAny(mark: string, suspect: RegExp, text: string): boolean {
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
    suspect.lastIndex = at;
    if (!suspect.test(text)) continue;
    NUMBER_AROUND.lastIndex = at;
    const [rest, start] = NUMBER_AROUND.exec(text) ?? [];
    const written = `${start}${rest}`;
    if (isMisread(written, Number(written))) return true;
  }
  return false;
}
