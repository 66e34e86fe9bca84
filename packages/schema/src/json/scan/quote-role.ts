import { matchAt } from './cursor.js';

/** Where a string stands, which decides what may follow it. */
export type StringPlace = 'key' | 'property' | 'item' | 'root';

/** What is known about the string so far. */
export interface QuoteContext {
  readonly place: StringPlace;
  readonly isSingleQuoted: boolean;
  /** An unescaped quote has opened a quotation inside the string. */
  isQuoting: boolean;
  /** Brackets opened inside the string and not yet closed, as in embedded code. */
  openBrackets: number;
}

export type QuoteRole = 'end' | 'opens' | 'closes' | 'mark' | 'ambiguous';

const KEY = String.raw`(?:["“”][^"“”\n]{0,100}["“”]|['‘][^'’\n]{0,100}['’])\s{0,9}:`;
const BARE_KEY = String.raw`[\p{L}_$][\p{L}\p{N}_$-]{0,60}\s?:`;
const VALUE = String.raw`\s{0,9}(?:["'“‘[{\d-]|(?:true|false|null|none)\b)`;

const NEXT_KEY = /* @__PURE__ */ new RegExp(KEY, 'y');
const WHOLE_PROPERTY = /* @__PURE__ */ new RegExp(KEY + VALUE, 'y');
const NEXT_PROPERTY = /* @__PURE__ */ new RegExp(`\\s*(?:${KEY}|${BARE_KEY}${VALUE})`, 'iuy');
const NEXT_QUOTED_PROPERTY = /* @__PURE__ */ new RegExp(`\\s*(?:,\\s*)?(?:${KEY}|\\})`, 'y');
const NEXT_ITEM = /\s*(?:\]|,\s*(?:["'“‘[\]{]|-?\d+\s*[,\]]))|[ \t\r]*\n\s*["'“‘]/y;
const STRUCTURE = /\s*(?:[,:\]}，：]|$)/y;
const COMMENT_OR_SUM = /\/[/*]|\+\D/y;
const WORD_AFTER_MARK = /[ \t]?[\p{L}(]|[ \t][\d&×-]|[.)](?!\w)|["”]\s*[,\]}]/uy;
/** A comma and words that reach the next quote with no colon, and so are no key. */
const CLAUSE = /, [\p{L}\d][^:"'\n]{0,200}(?<! )["'](?!\s*:)/uy;
const WORD = /[\p{L}\p{N}]/u;
const ASCII_WORD = /\w/;

/**
 * Decides what an unescaped quote is. It is taken as text only if it reads as text: quotations come
 * in pairs, and a lone mark is an apostrophe or stands for inches. Any other quote ends the string,
 * so that a missing quote or colon surfaces as an error and never swallows the properties after it.
 */
export function quoteRole(
  text: string,
  position: number,
  previous: string,
  context: QuoteContext,
): QuoteRole {
  const after = position + 1;
  const next = text.charAt(after);
  if (context.isSingleQuoted && isApostrophe(text, after, previous)) return 'mark';
  if (context.isQuoting) return couldEnd(text, after, context) ? 'ambiguous' : 'closes';
  const takesMark = (context.isSingleQuoted ? /[\dsn]/ : /\d/).test(previous);
  if (takesMark && context.place === 'property' && isAt(CLAUSE, text, after)) return 'mark';
  if (next === ',' || isAt(STRUCTURE, text, after)) return 'end';
  if (context.place === 'root' && text.startsWith('</', after)) return 'end';
  if (context.openBrackets === 0 && context.place === 'property') {
    if (isAt(WHOLE_PROPERTY, text, position) && !WORD.test(previous)) return 'ambiguous';
    if (startsProperty(text, after, previous)) return 'end';
  }
  if (takesMark && isAt(WORD_AFTER_MARK, text, after)) return 'mark';
  return opensQuotation(text, after, previous) ? 'opens' : 'end';
}

/** As in `it's` and `the '90s`. */
function isApostrophe(text: string, after: number, previous: string): boolean {
  return isAt(WORD.test(previous) ? /\p{L}/uy : /\d0s\b/y, text, after);
}

/** Whether the JSON could just as well go on from here, with the quotation left open. */
function couldEnd(text: string, after: number, { place, openBrackets }: QuoteContext): boolean {
  if (openBrackets > 0 || place === 'root') return false;
  return isAt(place === 'item' ? NEXT_ITEM : NEXT_QUOTED_PROPERTY, text, after);
}

/** A missing comma. After a space, `"error: 5"` is rather a quotation than a bare key. */
function startsProperty(text: string, after: number, previous: string): boolean {
  return isAt(previous === ' ' ? NEXT_KEY : NEXT_PROPERTY, text, after);
}

function opensQuotation(text: string, after: number, previous: string): boolean {
  const next = text.charAt(after);
  if (/[\s\p{Cf}`<]/u.test(next) && !(next === '<' && /[\s=(]/.test(previous))) return false;
  // Code has f"…" and b"…", and Chinese has no spaces.
  if (ASCII_WORD.test(previous)) return WORD.test(next) || next === '{';
  if (previous === '=' || previous === '(') return true;
  const isDoubled = next === text.charAt(after - 1) && previous !== ' ';
  return !isDoubled && !isAt(COMMENT_OR_SUM, text, after);
}

function isAt(pattern: RegExp, text: string, position: number): boolean {
  return matchAt(pattern, text, position) !== undefined;
}
