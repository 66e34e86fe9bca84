import type { Cipher } from './cipher.js';

/** Personal data that is a row of digits, however it is grouped. */
export interface NumberKind {
  /** The ways of writing one that give it away wherever it stands. */
  readonly shapes: readonly NumberShape[];
  /** The words for it, at the end of a key or of the text before a number. */
  readonly label: RegExp;
  /** Whether these digits can be one, given that something else says so. */
  fits(digits: string): boolean;
  /** Stand-ins begin as no real number does, which is why they are never replaced again. */
  isStandIn(digits: string): boolean;
  /** As many digits again. */
  standInOf(cipher: Cipher, digits: string): string;
}

export interface NumberShape {
  readonly pattern: RegExp;
  /** The start of the match that is such a number, if any is. */
  numberIn(match: string): string | undefined;
}

/** A number does not start or end in a word, a decimal, a version or an id with hyphens. */
const START = /(?<!\w|\d[.-]|[A-Za-z]-)/;
const END = /(?!\w|\.\d|-\w)/;

/** A global pattern for a number that stands on its own. Markdown may put it between underscores. */
export function standingAlone({ source }: RegExp): RegExp {
  const start = `(?=[\\d+(])(?:${START.source}|(?<=(?<![A-Za-z\\d])_))`;
  return new RegExp(`${start}(?:${source})(?:${END.source}|(?=_(?![A-Za-z\\d])))`, 'g');
}

export function digitsOf(number: string): string {
  return number.replace(/\D/g, '');
}

/** Writes other digits in a number's shape. */
export function withDigits(number: string, digits: string): string {
  let next = 0;
  return number.replace(/\d/g, () => digits.charAt(next++));
}
