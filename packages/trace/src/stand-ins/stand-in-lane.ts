import type { Lane } from '../redactor.js';
import { type Found, replaceIn } from './found.js';

/** Longer than any number that has spaces. */
const UNDECIDED_CHARACTERS = 48;
/** Longer than any address, also with escapes. */
const LONGEST_UNDECIDED_WORD = 512;
/** Enough for a label, and for the name of a form's field. */
const CONTEXT_CHARACTERS = 320;
/** Each look reads the context again, so it waits for this much new text. */
const STEP_CHARACTERS = 48;
const WORD_END = /[\s"]/;

interface Waiting {
  readonly length: number;
  settle(safe: string): void;
}

/** Puts stand-ins in a text that arrives in pieces. The piece in which a value begins gets all of it. */
export class StandInLane implements Lane {
  readonly #find: (text: string) => Found[];
  #waiting: Waiting[] = [];
  /** The end of the settled text as it arrived, and then the waiting pieces. */
  #text = '';
  #settledLength = 0;
  /** Where the last value ends, which may be in a waiting piece. */
  #replacedUpTo = 0;
  #unread = 0;

  constructor(find: (text: string) => Found[]) {
    this.#find = find;
  }

  push(text: string, settle: Waiting['settle']): void {
    this.#waiting.push({ length: text.length, settle });
    this.#text += text;
    this.#unread += text.length;
    if (this.#unread >= STEP_CHARACTERS) this.#settleUpTo(startOfUndecided(this.#text));
  }

  end(): void {
    this.#settleUpTo(this.#text.length);
  }

  #settleUpTo(limit: number): void {
    this.#unread = 0;
    const [first] = this.#waiting;
    if (!first || this.#settledLength + first.length > limit) return;
    const values = this.#find(this.#text).filter(({ start }) => start >= this.#copyFrom);
    let next = 0;
    let count = 0;
    for (const { length, settle } of this.#waiting) {
      const end = this.#settledLength + length;
      if (end > limit) break;
      const from = next;
      while ((values[next]?.start ?? end) < end) next++;
      settle(this.#take(end, values.slice(from, next)));
      count++;
    }
    this.#waiting = this.#waiting.slice(count);
    const dropped = Math.max(0, this.#settledLength - CONTEXT_CHARACTERS);
    this.#text = this.#text.slice(dropped);
    this.#settledLength -= dropped;
    this.#replacedUpTo -= dropped;
  }

  get #copyFrom(): number {
    return Math.max(this.#settledLength, this.#replacedUpTo);
  }

  /** The safe form of the next piece, which ends at `end`, and in which `values` begin. */
  #take(end: number, values: readonly Found[]): string {
    const from = this.#copyFrom;
    const inPiece = values.map((one) => ({ ...one, start: one.start - from, end: one.end - from }));
    this.#settledLength = end;
    this.#replacedUpTo = values.at(-1)?.end ?? this.#replacedUpTo;
    return replaceIn(this.#text.slice(from, end), inPiece);
  }
}

function startOfUndecided(text: string): number {
  let start = Math.max(0, text.length - UNDECIDED_CHARACTERS);
  const earliest = Math.max(0, start - LONGEST_UNDECIDED_WORD);
  while (start > earliest && !WORD_END.test(text.charAt(start - 1))) start--;
  return start;
}
