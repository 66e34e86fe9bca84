import { type Cipher, DIGITS, LETTERS } from './cipher.js';
import { type Findings, scan } from './found.js';

/** Each character of a match is tried with every other, which is too slow for a long one. */
const LONGEST_PROBED = 64;
/** How much of the text on each side a pattern's lookarounds are shown. */
const CONTEXT_CHARACTERS = 64;
/** A pattern that allows fewer values, such as a list of names, leaves no room to hide one in. */
const FEWEST_VALUES = 1000;
const MAX_TRIES = 32;
const MAX_REMEMBERED = 1000;

type Fits = (characters: readonly string[]) => boolean;

/**
 * An application's own pattern. A stand-in has other letters and digits wherever the pattern allows
 * them, so it matches too, and only a recording can tell that it is one.
 */
export class OwnPattern {
  readonly #anywhere: RegExp;
  readonly #inPlace: RegExp;
  readonly #cipher: Cipher;
  readonly #standIns = new Map<string, string>();

  constructor(pattern: RegExp, cipher: Cipher) {
    const flags = pattern.flags.replace(/[gy]/g, '');
    this.#anywhere = new RegExp(pattern, `${flags}g`);
    this.#inPlace = new RegExp(pattern, `${flags}y`);
    this.#cipher = cipher;
  }

  /** The matches in `kept` are stand-ins already. */
  find(text: string, findings: Findings, kept: ReadonlySet<string> | undefined): void {
    scan(text, this.#anywhere, ({ index, 0: value }) => {
      const end = index + value.length;
      if (value === '') return 0;
      const standIn = kept?.has(value) ? value : this.#standInAt(text, index, end);
      findings.addAround(index, end, standIn);
      return value.length;
    });
  }

  matchesIn(text: string): string[] {
    return text.match(this.#anywhere) ?? [];
  }

  /** It is as long as the value, also where a letter takes the place of a surrogate pair. */
  #standInAt(text: string, start: number, end: number): string {
    const value = text.slice(start, end);
    const known = this.#standIns.get(value);
    if (known !== undefined) return known;
    const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
    const after = text.slice(end, end + CONTEXT_CHARACTERS);
    const fits: Fits = (characters) => {
      const candidate = characters.join('');
      this.#inPlace.lastIndex = before.length;
      return this.#inPlace.exec(before + candidate + after)?.[0] === candidate;
    };
    const characters = [...value];
    const isShort = characters.length <= LONGEST_PROBED;
    const matching = isShort ? this.#matching(characters, fits) : undefined;
    const replaced = matching ?? this.#permute(characters, characters.map(classOf));
    const standIn = replaced
      .map((one, at) => one.padEnd(characters[at]?.length ?? 1, one))
      .join('');
    if (this.#standIns.size === MAX_REMEMBERED) this.#standIns.clear();
    if (isShort) this.#standIns.set(value, standIn);
    return standIn;
  }

  #matching(characters: readonly string[], fits: Fits): string[] | undefined {
    const alphabets = characters.map((character, at) => {
      const isAllowed = (other: string): boolean =>
        fits([...characters.slice(0, at), other, ...characters.slice(at + 1)]);
      return [...classOf(character, at)].filter(isAllowed).join('');
    });
    const values = alphabets.reduce((count, { length }) => count * (length || 1), 1);
    if (values < FEWEST_VALUES) return undefined;
    // Permuting again until it fits keeps different values apart.
    let candidate = characters;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const next = this.#permute(candidate, alphabets);
      if (fits(next) && next.join('') !== characters.join('')) return next;
      candidate = next;
    }
    return undefined;
  }

  /** A character with no alphabet stays. One that its alphabet lacks selects the permutation. */
  #permute(characters: readonly string[], alphabets: readonly string[]): string[] {
    const selector = characters.map((one, at) => (alphabets[at]?.includes(one) ? '.' : one));
    const choices = alphabets.filter((alphabet) => alphabet !== '');
    const varied = characters.filter((_, at) => alphabets[at] !== '');
    const permuted = this.#cipher.permute(`own|${selector.join('')}`, varied, choices);
    let next = 0;
    return characters.map((one, at) => (alphabets[at] === '' ? one : (permuted[next++] ?? one)));
  }
}

/** A value may be a number in JSON, so it gains no 0 at its start. */
function classOf(character: string, at: number): string {
  if (/\p{N}/u.test(character)) return at > 0 ? DIGITS : character === '0' ? '' : DIGITS.slice(1);
  if (/\p{Lu}/u.test(character)) return LETTERS.toUpperCase();
  return /\p{L}/u.test(character) ? LETTERS : '';
}
