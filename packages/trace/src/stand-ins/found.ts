/** A stretch of a text, and what takes its place. */
export interface Found {
  readonly start: number;
  readonly end: number;
  readonly standIn: string;
}

/** What has been found in one text. Of two values that overlap, the one that was found first counts. */
export class Findings {
  readonly #found: Found[] = [];
  readonly #length: number;
  #isTaken: Uint8Array | undefined;

  constructor(text: string) {
    this.#length = text.length;
  }

  isFree(start: number, end: number): boolean {
    return !this.#isTaken?.subarray(start, end).includes(1);
  }

  /** A stand-in is added as its own replacement, so that no part of it is taken for another value. */
  add(start: number, end: number, standIn: string): void {
    this.#isTaken ??= new Uint8Array(this.#length);
    this.#isTaken.fill(1, start, end);
    this.#found.push({ start, end, standIn });
  }

  /** Adds the parts of a stand-in, which is as long as its value, that no earlier value covers. */
  addAround(start: number, end: number, standIn: string): void {
    let from = start;
    for (let at = start; at <= end; at++) {
      if (at < end && !this.#isTaken?.[at]) continue;
      if (from < at) this.add(from, at, standIn.slice(from - start, at - start));
      from = at + 1;
    }
  }

  inOrder(): Found[] {
    return this.#found.sort((a, b) => a.start - b.start);
  }
}

export function replaceIn(text: string, found: readonly Found[]): string {
  let safe = '';
  let copied = 0;
  for (const { start, end, standIn } of found) {
    safe += text.slice(copied, start) + standIn;
    copied = end;
  }
  return safe + text.slice(copied);
}

/**
 * Offers each match of a global pattern to `take`, which says how much of it was a value. The search
 * goes on after that, so a match that was none hides no value that begins inside it.
 */
export function scan(
  text: string,
  pattern: RegExp,
  take: (match: RegExpExecArray) => number,
): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const taken = take(match);
    // A Unicode pattern steps back from the middle of a surrogate pair.
    const oneCharacter = (text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1;
    pattern.lastIndex = match.index + (taken || oneCharacter);
  }
}
