import { REDACTED } from '../format.js';
import type { KeyTest } from './secret-keys.js';

/** A key, the quote that closes it, a separator, and the quote that opens the value. */
const ASSIGNMENT = /(?<![\w-])([\w-]{2,64})(\\*["'])? {0,3}([:=]) {0,3}(\\*["'])?/g;
const BARE_VALUE = /^(?:(?:Basic|Bearer|Token) )?[^\s"'\\&,;<>(){}[\]]+/;
const NUMBER = /^-?\d[\d.]*$/;
const PLAIN_WORD = /^[a-z]{0,15}[.!?]?$/i;
/** How parsers speak of their tokens. */
const SYNTAX_ERROR = /nexpected $/;

/** Secret keys also turn up inside text: JSON arguments, query strings, dumped headers. */
export function hideAssignments(text: string, hides: KeyTest): string {
  let safe = '';
  let copied = 0;
  for (const match of text.matchAll(ASSIGNMENT)) {
    const { 0: lead, 1: key = '', 2: keyQuote, 3: separator, 4: quote, index } = match;
    if (index < copied || !hides(key, lead)) continue;
    if (SYNTAX_ERROR.test(text.slice(Math.max(0, index - 10), index))) continue;
    const start = index + lead.length;
    const rest = text.slice(start);
    const value = quote ? quotedValue(rest, quote) : (BARE_VALUE.exec(rest)?.[0] ?? '');
    const isBare = !quote && separator === ':';
    const isCount = !quote && NUMBER.test(value) && !hides(key, 0) && (isBare || value.length < 8);
    // After a colon, a plain word is prose, or JSON's `null` or `true`.
    if (value === '' || isCount || (isBare && PLAIN_WORD.test(value))) continue;
    // A number in JSON text becomes a string, so that the text still parses.
    const wrap = (isBare && keyQuote) || '';
    safe += text.slice(copied, start) + wrap + REDACTED + wrap;
    copied = start + value.length;
  }
  return safe + text.slice(copied);
}

function quotedValue(rest: string, quote: string): string {
  let end = 0;
  while (end < rest.length && !rest.startsWith(quote, end)) end += rest[end] === '\\' ? 2 : 1;
  return rest.slice(0, end);
}
