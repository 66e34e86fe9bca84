import { Refusal } from '../refusal.js';
import { BackslashReader, MAY_BE_MISREAD } from './backslash-reader.js';
import type { Cursor } from './cursor.js';

const ESCAPE = /\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S]|$)/g;
const MEANINGS: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  '/': '/',
  '\\': '\\',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
};

/** Decodes every escape that has a meaning, and leaves other backslashes as they are. */
export function decodeEscapes(raw: string): string {
  return raw.replace(ESCAPE, (written, body: string) => meaningOf(body) ?? written);
}

/** The text of a whole string, which began at `offset`, with its stray backslashes kept. */
export function decodeString(
  raw: string,
  offset: number,
  cursor: Cursor,
  isSingleQuoted: boolean,
): string | Refusal {
  const isValid = !raw.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, '').includes('\\');
  if (isValid && (cursor.isLiteral || !MAY_BE_MISREAD.test(raw))) return decodeEscapes(raw);

  const reader = new BackslashReader(raw, isSingleQuoted);
  let decoded = '';
  let from = 0;
  let isRepaired = false;
  for (const { 0: written, 1: body = '', index } of raw.matchAll(ESCAPE)) {
    const reading = reader.read(index, body);
    if (reading === 'ambiguous') {
      return new Refusal('ambiguous_string', offset + index, `${written.trim()} has two readings`);
    }
    if (!isRepaired && (reading === 'text' || !/^["\\/bfnrtu]/.test(body))) {
      isRepaired = true;
      cursor.note('backslash', offset + index);
    }
    decoded += raw.slice(from, index) + ((reading === 'escape' && meaningOf(body)) || written);
    from = index + written.length;
  }
  return decoded + raw.slice(from);
}

function meaningOf(body: string): string | undefined {
  return body.length > 1 ? String.fromCharCode(Number.parseInt(body.slice(1), 16)) : MEANINGS[body];
}
