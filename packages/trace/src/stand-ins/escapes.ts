// A value is the same value in JSON text and in a URL, so it is looked for in the text that they mean.

import type { Found } from './found.js';

const IN_JSON = /(?<!\\)\\+(?:[nrt]|u[\da-f]{4})/;
const IN_URL = /%[c-f][\da-f](?:%[89ab][\da-f]){1,2}|%(?:25){0,2}[0-7][\da-f]/;
/** A space in a form's value, unless it is in an address that was never encoded. */
const IN_FORM = /\+(?<=[\w\]]=[^\s&"=]{1,200}\+)(?![^\s&"]{0,64}@)/;
const ESCAPE = /* @__PURE__ */ anyOf([IN_JSON, IN_URL, IN_FORM]);

export function unescaped(text: string): string {
  return text.replace(ESCAPE, meaningOf);
}

/** Has `find` look at the text without its escapes, and gives places and stand-ins with them. */
export function findUnescaped(text: string, find: (plain: string) => Found[]): Found[] {
  const plain = unescaped(text);
  const found = find(plain);
  if (found.length === 0 || plain === text) return found;
  const offsets = offsetsIn(text, plain.length);
  return found.map(({ start, end, standIn }) => {
    const spellings = new Map<string, string>();
    for (let at = start; at < end; at++) {
      spellings.set(plain.charAt(at), text.slice(offsets[at], offsets[at + 1]));
    }
    return {
      start: offsets[start] ?? 0,
      end: offsets[end] ?? 0,
      standIn: standIn.replace(/[^A-Za-z\d]/g, (sign) => spellings.get(sign) ?? sign),
    };
  });
}

/** Always one character. */
function meaningOf(sequence: string): string {
  if (sequence === '+') return ' ';
  if (sequence.startsWith('\\')) {
    const code = sequence.slice(sequence.lastIndexOf('\\') + 2);
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : '\n';
  }
  if (/^%[0-7]/.test(sequence)) return String.fromCharCode(Number.parseInt(sequence.slice(-2), 16));
  const bytes = sequence.slice(1).split('%');
  const utf8 = Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16));
  return new TextDecoder().decode(utf8).charAt(0) || ' ';
}

/** Where each character of the plain text begins in `text`, and where the last one ends. */
function offsetsIn(text: string, plainLength: number): Uint32Array {
  const offsets = new Uint32Array(plainLength + 1);
  let count = 0;
  let at = 0;
  for (const { index, 0: sequence } of text.matchAll(ESCAPE)) {
    while (at <= index) offsets[count++] = at++;
    at = index + sequence.length;
  }
  while (at <= text.length) offsets[count++] = at++;
  return offsets;
}

function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');
}
