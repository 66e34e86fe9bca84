// Recordings hold what this computes, so any change to it needs a new `VERSION`.

import { hexOf, hmacSha256 } from '@agentrig/internal/sha256';

export const VERSION = 1;
export const DIGITS = '0123456789';
export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** As many as NIST's format-preserving cipher FF1 has. */
const ROUNDS = 10;

/** Derives the characters of stand-ins from a key. A `purpose` keeps its uses independent. */
export class Cipher {
  /** Tells keys apart, and gives none away. */
  readonly keyCheck: string;
  readonly #mac: (text: string) => number[];

  constructor(key: string) {
    this.#mac = hmacSha256(key);
    this.keyCheck = `${VERSION}:${hexOf(this.#words('key check', 1))}`;
  }

  letters(purpose: string, count: number): string {
    const words = this.#words(purpose, count);
    return words.map((word) => LETTERS.charAt(word % LETTERS.length)).join('');
  }

  /**
   * A Feistel network over characters that each have an alphabet. With one purpose and the same
   * alphabets, no two inputs give the same output.
   */
  permute(purpose: string, characters: readonly string[], alphabets: readonly string[]): string[] {
    const ranks = alphabets.map((alphabet, at) => alphabet.indexOf(characters[at] ?? ''));
    const middle = ranks.length >> 1;
    for (let round = 0; round < ROUNDS; round++) {
      const [from, to] = round % 2 === 0 ? [0, middle] : [middle, ranks.length];
      const others = round % 2 === 0 ? ranks.slice(middle) : ranks.slice(0, middle);
      const shifts = this.#words(`${purpose}|${round}|${others.join()}`, to - from);
      for (let at = from; at < to; at++) {
        ranks[at] = ((ranks[at] ?? 0) + (shifts[at - from] ?? 0)) % (alphabets[at]?.length ?? 1);
      }
    }
    return alphabets.map((alphabet, at) => alphabet.charAt(ranks[at] ?? 0));
  }

  /** As many digits again, of which the first are `lead`. Those that it covers select the permutation. */
  digitsAfter(lead: string, purpose: string, digits: string): string {
    const rest = [...digits.slice(lead.length)];
    const selector = `${purpose}|${digits.slice(0, lead.length)}|${digits.length}`;
    const alphabets = rest.map(() => DIGITS);
    return lead + this.permute(selector, rest, alphabets).join('');
  }

  #words(message: string, count: number): number[] {
    const words = this.#mac(`0|${message}`);
    if (count <= words.length) return words.slice(0, count);
    // The seed is a MAC of its own, since the words before it are partly shown.
    const seed = hexOf(this.#mac(`1|${message}`));
    while (words.length < count) words.push(...this.#mac(`${words.length}|${seed}`));
    return words.slice(0, count);
  }
}
