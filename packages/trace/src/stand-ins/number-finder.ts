import { memoize } from '../memoize.js';
import type { Cipher } from './cipher.js';
import { type Findings, scan } from './found.js';
import { digitsOf, type NumberKind, standingAlone, withDigits } from './number-kind.js';
import { withoutCode1 } from './phones.js';

/** A quick test that most texts fail. */
const SEVEN_DIGITS = /\d(?:\D{0,2}\d){6}/;
/** Numbers that their shape does not give away: in groups, and then each long group on its own. */
const LOOSE = [/\+?\(?\d{1,6}(?:(?:\) ?|[ .-]\(?)\d{1,8}){1,5}/, /\d{7,19}/];
const DATE_OR_AMOUNT =
  /^(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?[.-]\d\d?[.-](?:19|20)\d\d)(?: |$)|^\+?\d+\.\d{1,2}$|^\d{1,3}(?:\.\d{1,3}){3}$/;
/** From a label to its number: prose, JSON or XML, and the earlier items of a list. */
const AFTER_LABEL =
  /(?: is)?[\s"'\\:=#.*>]{0,12}(?:\[[\s"'\\]{0,12}(?:[\d ()+.-]{7,24}["'\\]{0,4},[\s"'\\]{1,12}|\d{7,19},){0,8})?\+?/;
const MAX_REMEMBERED = 10_000;

/**
 * Finds the numbers of one kind for one tracer or replay. Bare digits could be an id or a time, so
 * they count only after a label, or once the same digits have been found.
 */
export class NumberFinder {
  readonly #kind: NumberKind;
  readonly #loose: readonly RegExp[];
  readonly #labelBefore: RegExp;
  readonly #standInOf: (digits: string) => string;
  readonly isLabel: (key: string) => boolean;

  constructor(kind: NumberKind, cipher: Cipher) {
    const label = `(?:${kind.label.source})`;
    const atEnd = new RegExp(`${label}$`, 'i');
    this.#kind = kind;
    this.#loose = LOOSE.map(standingAlone);
    this.#labelBefore = new RegExp(`(?<=${label}${AFTER_LABEL.source})`, 'iy');
    this.#standInOf = memoize((digits) =>
      kind.isStandIn(digits) ? digits : kind.standInOf(cipher, digits),
    );
    this.isLabel = memoize((key) => atEnd.test(key));
  }

  /** The first pass. `key` is what the text stands under. */
  findEvident(text: string, key: string, findings: Findings, seen: SeenNumbers): void {
    if (!SEVEN_DIGITS.test(text)) return;
    const take = (start: number, number: string | undefined): number => {
      if (number === undefined || !findings.isFree(start, start + number.length)) return 0;
      const digits = digitsOf(number);
      seen.add(digits);
      findings.add(start, start + number.length, withDigits(number, this.#standInOf(digits)));
      return number.length;
    };
    for (const { pattern, numberIn } of this.#kind.shapes) {
      scan(text, pattern, (match) => take(match.index, numberIn(match[0])));
    }
    const isUnderLabel = this.isLabel(key);
    this.#eachLoose(text, (start, number) => {
      this.#labelBefore.lastIndex = start;
      const isLabelled = isUnderLabel || this.#labelBefore.test(text);
      return isLabelled && this.#fits(number) ? take(start, number) : 0;
    });
  }

  /** The second pass. */
  findSeen(text: string, findings: Findings, seen: SeenNumbers): void {
    if (seen.isEmpty || !SEVEN_DIGITS.test(text)) return;
    this.#eachLoose(text, (start, number) => {
      const digits = digitsOf(number);
      const end = start + number.length;
      if (!this.#fits(number) || !findings.isFree(start, end)) return 0;
      if (!seen.has(digits, this.#standInOf)) return 0;
      findings.add(start, end, withDigits(number, this.#standInOf(digits)));
      return number.length;
    });
  }

  /** The digits of all that may be a stand-in. */
  standInsIn(text: string): string[] {
    const found: string[] = [];
    this.#eachLoose(text, (_, number) => {
      const digits = digitsOf(number);
      if (this.#fits(number) && this.#kind.isStandIn(digits)) found.push(digits);
      return 0;
    });
    return found;
  }

  #eachLoose(text: string, take: (start: number, number: string) => number): void {
    for (const pattern of this.#loose) scan(text, pattern, (match) => take(match.index, match[0]));
  }

  #fits(number: string): boolean {
    return this.#kind.fits(digitsOf(number)) && !DATE_OR_AMOUNT.test(number);
  }
}

/** Which digits are known to be a number of one kind. */
export interface SeenNumbers {
  readonly isEmpty: boolean;
  add(digits: string): void;
  has(digits: string, standInOf: (digits: string) => string): boolean;
}

/** A tracer knows the latest that it has found. */
export function seenSoFar(): SeenNumbers {
  const seen = new Set<string>();
  return {
    get isEmpty() {
      return seen.size === 0;
    },
    add(digits) {
      const number = withoutCode1(digits);
      seen.delete(number);
      seen.add(number);
      for (const oldest of seen) {
        if (seen.size <= MAX_REMEMBERED) break;
        seen.delete(oldest);
      }
    },
    has: (digits) => seen.has(withoutCode1(digits)),
  };
}

/**
 * A replay knows those whose stand-ins its recording has. It learns nothing on the way, so that a
 * recorded call and a new one are treated alike.
 */
export function seenInRecording(standIns: ReadonlySet<string>): SeenNumbers {
  return {
    isEmpty: standIns.size === 0,
    add() {},
    has: (digits, standInOf) => standIns.has(standInOf(digits)),
  };
}
