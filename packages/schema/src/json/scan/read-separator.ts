import { Refusal } from '../refusal.js';
import { type Cursor, matchAt } from './cursor.js';
import { unexpected } from './read-atom.js';
import type { Frame } from './tree-builder.js';

/** `3,125` as a property's value. Digits before a colon are a key. */
const SPLIT_NUMBER = /(?<=\d)[,' ]\d+(?![\w.-]*\s*:)/y;
const THOUSANDS = /(?<=(?<![\d.])\d{1,3}),\d{3}(?!\d)/y;
const SPACED_COMMA = /(?<=\d), -?\d/y;
const ENTRY_START = /[\p{L}\p{N}_$"'“‘[{-]/u;
const ON_A_NEW_LINE = /(?<=\n[ \t]{0,200})/y;

/** Reads the comma after a value, or supplies it where the next entry plainly stands apart. */
export function readSeparator(cursor: Cursor, frame: Frame): Refusal | undefined {
  const { text, position } = cursor;
  const next = text.charAt(position);
  const isObject = frame.closer === '}';
  const isBeforeDigit = isDigit(text.charCodeAt(position + 1));
  if (isObject && isBeforeDigit && matchAt(SPLIT_NUMBER, text, position)) return split(position);
  if (next === ',' || next === '，') {
    if (next !== ',') cursor.note('punctuation');
    if (
      !isObject &&
      isDigit(text.charCodeAt(position - 1)) &&
      matchAt(SPACED_COMMA, text, position)
    )
      frame.hasSpacedComma = true;
    if (isBeforeDigit && matchAt(THOUSANDS, text, position)) frame.groupedAt ??= position;
    frame.commaAt = cursor.position++;
  } else {
    const refusal = checkMissingComma(cursor, frame);
    if (refusal) return refusal;
    cursor.note('missing_comma');
  }
  frame.expects = 'entry';
  return undefined;
}

/** What can only be judged when a list is whole. */
export function checkList(cursor: Cursor, frame: Frame): Refusal | undefined {
  const isTuple = frame.closer === ')';
  // In accounts, (5) is minus five.
  if (isTuple && frame.key === 1 && frame.commaAt === undefined) return unexpected(cursor, '","');
  if (frame.groupedAt === undefined || frame.closer === '}' || cursor.isLiteral) return undefined;
  // `[1,250, 3,400]` is valid JSON, but its spacing says that it holds two numbers.
  return isTuple || frame.hasSpacedComma ? split(frame.groupedAt) : undefined;
}

function checkMissingComma(cursor: Cursor, frame: Frame): Refusal | undefined {
  const { text, position } = cursor;
  const next = text.charAt(position);
  const expected = `"," or "${frame.closer}"`;
  if (!ENTRY_START.test(next)) return unexpected(cursor, expected);
  if (matchAt(ON_A_NEW_LINE, text, position) !== undefined) return undefined;
  if (/[\d-]/.test(next)) {
    // `[1 250]` may be one number, and `[5 -3]` a sum.
    const isAfterNumber = matchAt(/(?<=\d\s{1,9})/y, text, position) !== undefined;
    if (isAfterNumber) return split(position);
  }
  if (frame.closer === '}') return undefined;
  // `"a""b"` may be one string with a doubled quote, and `"a"[0]` an index.
  const isApart = /[\s\]}]/.test(text.charAt(position - 1));
  return isApart ? undefined : unexpected(cursor, expected);
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function split(position: number): Refusal {
  return new Refusal('ambiguous_number', position, 'digits with a separator have two readings');
}
