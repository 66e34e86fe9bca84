import {
  endOfReasoning,
  MAX_TAG_LENGTH,
  reasoningEnd,
  reasoningStart,
} from './find/reasoning-tags.js';
import { NEEDS_MORE } from './scan/cursor.js';
import { Scanner } from './scan/scanner.js';

const LANDMARK = /* @__PURE__ */ landmarkPattern();
/** A token this long is read again only as it grows by a part of its length, to stay linear. */
const LONG_TOKEN = 1024;

type State =
  | { readonly in: 'prose' }
  | { readonly in: 'reasoning'; readonly end: RegExp }
  | { readonly in: 'json'; readonly scanner: Scanner; length: number };

/** The likeliest answer in a reply so far: its longest JSON value outside reasoning. */
export class Preview {
  #state: State = { in: 'prose' };
  #unread = '';
  #retryAtLength = 0;
  #shown: unknown;
  #best: { readonly value: unknown; readonly length: number } | undefined;

  push(chunk: string): unknown {
    this.#unread += chunk;
    if (this.#unread.length < this.#retryAtLength) return this.#shown;
    while (this.#advance());
    const { length } = this.#unread;
    this.#retryAtLength = length > LONG_TOKEN ? length * 1.25 : 0;
    return this.#shown;
  }

  /** Each of these returns whether the state changed, so that there may be more to read. */
  #advance(): boolean {
    const state = this.#state;
    if (state.in === 'json') return this.#readJson(state);
    const landmark = (state.in === 'prose' ? LANDMARK : state.end).exec(this.#unread);
    if (!landmark) {
      this.#unread = this.#unread.slice(-MAX_TAG_LENGTH);
      return false;
    }
    const { 0: found, 1: opening, 2: closing, index } = landmark;
    if (closing) this.#shown = this.#best = undefined;
    if (opening)
      return this.#enter({ in: 'reasoning', end: endOfReasoning(found) }, index + found.length);
    if (closing || state.in === 'reasoning')
      return this.#enter({ in: 'prose' }, index + found.length);
    const scanner = new Scanner('', 0, { isPartial: true });
    return this.#enter({ in: 'json', scanner, length: 0 }, index);
  }

  #readJson(state: Extract<State, { in: 'json' }>): boolean {
    const { scanner } = state;
    const { cursor, tree } = scanner;
    cursor.text = this.#unread;
    cursor.position = 0;
    const halt = scanner.scan();
    state.length += cursor.position;
    const isLongest = state.length > (this.#best?.length ?? 0);
    if (halt === NEEDS_MORE) {
      if (isLongest) this.#shown = tree.root;
      this.#unread = this.#unread.slice(cursor.position);
      return false;
    }
    // What follows a fault in real JSON is the rest of that value, and no better answer.
    const length = halt ? Number.POSITIVE_INFINITY : state.length;
    if (isLongest && (!halt || scanner.looksLikeJson)) this.#best = { value: tree.root, length };
    this.#shown = this.#best?.value;
    return this.#enter({ in: 'prose' }, cursor.position);
  }

  #enter(state: State, position: number): true {
    this.#state = state;
    this.#unread = this.#unread.slice(position);
    return true;
  }
}

function landmarkPattern(): RegExp {
  return new RegExp(`(${reasoningStart()})|(${reasoningEnd()})|[[{]`, 'i');
}
