import { matchAt } from '../scan/match-at.js';

/** A short quoted run, so that a bracket in a string is not counted, or one bracket. */
const TOKEN = /\\"|"(?:[^"\\\n]|\\.){0,500}"|(?<=[[{:,] ?)'[^'\n]{0,500}'|[[\]{}]/g;
const INTERVAL = /\[(?:[^[\]{}()"\n]|\([^()\n]{0,20}\)){1,60}\)/y;

/** Finds where broken values end in one text. Nothing inside them may be taken for an answer. */
export class BracketEnds {
  /** How many characters were searched for an end that never came. */
  wasted = 0;
  /** Brackets that were followed to the end of the text, and need not be followed again. */
  readonly #unclosed = new Set<number>();

  constructor(private readonly text: string) {}

  /** The end of the value that began at `start`, given how many brackets are open at `from`. */
  ofValue(start: number, from: number, open: number): number | undefined {
    if (this.#unclosed.has(start)) return undefined;
    const starts = new Array<number>(open).fill(start);
    TOKEN.lastIndex = from;
    for (let match = TOKEN.exec(this.text); match; match = TOKEN.exec(this.text)) {
      const { 0: token, index } = match;
      if (token === '[' || token === '{') starts.push(index);
      else if (token === ']' || token === '}') starts.pop();
      if (starts.length === 0) return TOKEN.lastIndex;
    }
    this.wasted += this.text.length - from;
    for (const unclosed of starts) this.#unclosed.add(unclosed);
    return undefined;
  }

  /** The end of an interval such as `[0, 10)`. */
  ofInterval(start: number): number | undefined {
    const interval = matchAt(INTERVAL, this.text, start);
    return interval === undefined ? undefined : start + interval.length;
  }
}
