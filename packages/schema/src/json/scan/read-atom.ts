import { describeValue } from '@agentrig/internal/arguments';
import { isMisread } from '@agentrig/internal/exact-number';
import { cutOff, Refusal } from '../refusal.js';
import { type Cursor, matchAt, NEEDS_MORE, type NeedsMore } from './cursor.js';

/** A number, a boolean or null. */
export interface Atom {
  readonly value: number | boolean | null;
  /** A number's text, when the value does not print as it: `1.10`, or an id of 19 digits. */
  readonly written?: string;
  /** Stands unless the schema asks for a string, which can hold the text as it is. */
  readonly doubt?: Refusal | undefined;
}

const TOKEN = /[\w.+-]+/y;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const LOOSE_NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const LITERALS = /* @__PURE__ */ new Map([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
]);

export function isJsonNumber(text: string): boolean {
  return JSON_NUMBER.test(text);
}

export function readAtom(cursor: Cursor, isNested: boolean): Atom | Refusal | NeedsMore {
  const { text, position } = cursor;
  const token = matchAt(TOKEN, text, position);
  if (token === undefined) return unexpected(cursor, 'a value');
  const end = position + token.length;
  if (end === text.length && (cursor.isPartial || (isNested && couldGoOn(token))))
    return NEEDS_MORE;
  const atom = toLiteral(token, cursor) ?? toNumber(token, cursor, isNested);
  if (!atom) return unexpected(cursor, 'a value');
  cursor.position = end;
  return atom;
}

/** The refusal for whatever stands at the cursor. A closing fence there means a cut-off value. */
export function unexpected({ text, position }: Cursor, expected: string): Refusal {
  if (text.startsWith('```', position)) return cutOff(position);
  const found = matchAt(/[\p{L}\p{N}_.+-]{1,30}|./suy, text, position);
  return new Refusal('syntax', position, `expected ${expected} but found ${describeValue(found)}`);
}

function couldGoOn(token: string): boolean {
  const start = token.toLowerCase();
  return /^[\d.+-]/.test(token) || [...LITERALS.keys()].some((word) => word.startsWith(start));
}

function toLiteral(token: string, cursor: Cursor): Atom | undefined {
  if (token.length > 5 || token.charCodeAt(0) <= 0x39) return undefined;
  const word = token.toLowerCase();
  const value = LITERALS.get(word);
  // In lower case, `none` is more likely a word that lost its quotes.
  if (value === undefined || (word === 'none' && token !== 'None')) return undefined;
  if (token !== word) cursor.note('python_literal');
  return { value };
}

function toNumber(token: string, cursor: Cursor, isNested: boolean): Atom | undefined {
  const value = Number(token);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && String(value) === token) return { value };
  if (!JSON_NUMBER.test(token)) {
    // On its own, `36.` may be a number that was cut off.
    if (!isNested || !LOOSE_NUMBER.test(token)) return undefined;
    cursor.note('number_format');
  }
  return { value, written: token, doubt: doubtAbout(token, value, cursor.position) };
}

function doubtAbout(token: string, value: number, position: number): Refusal | undefined {
  const shown = token.length > 40 ? `${token.slice(0, 40)}…` : token;
  if (/^[+-]?0\d/.test(token)) {
    return new Refusal('ambiguous_number', position, `the number ${shown} has a leading zero`);
  }
  if (!isMisread(token, value)) return undefined;
  return new Refusal('unsafe_number', position, `the number ${shown} would lose digits`);
}
