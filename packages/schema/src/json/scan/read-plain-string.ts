import type { Cursor } from './cursor.js';

/** No escape, control character or curly quote inside, and punctuation straight after. */
const DOUBLE_QUOTED = /"[^"\\\p{Cc}”]*"(?=,(?! [\p{L}\d])|[:\]}]|\s{1,99}[\]}])/uy;
const SINGLE_QUOTED = /'[^'\\\p{Cc}”]*'(?=,(?! [\p{L}\d])|[:\]}]|\s{1,99}[\]}])/uy;

/** The string at the cursor, if it leaves a `StringReader` nothing to judge. Most are so. */
export function readPlainString(cursor: Cursor, quote: string): string | undefined {
  const { text, position } = cursor;
  const pattern = quote === '"' ? DOUBLE_QUOTED : SINGLE_QUOTED;
  pattern.lastIndex = position;
  if (!pattern.test(text)) return undefined;
  if (quote !== '"') cursor.note('quotes');
  cursor.position = pattern.lastIndex;
  return text.slice(position + 1, cursor.position - 1);
}
