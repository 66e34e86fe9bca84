// Finds the streamed text in a chunk by its shape, whichever stack it is from.

import { isRecord } from '@agentrig/internal/unknown-values';
import { childPath, isTagged, type Stored } from '../../encoding/stored.js';
import { memoize } from '../../memoize.js';
import { frameText, type JsonFrame, parseFrame } from '../json-frame.js';

/** A chunk's share of a text that other chunks continue. */
export interface Piece {
  /** The same for the pieces of one text, such as one tool call's arguments. */
  readonly lane: string;
  readonly text: string;
  /** Whether it repeats all of the text so far, as LangChain's `block-delta` events do. */
  readonly isCumulative: boolean;
  readonly place: Place;
}

/** Where a value stands in a chunk. */
interface Place {
  readonly holder: object;
  readonly key: string | number;
  /** The place of the holder. The chunk itself has none. */
  readonly outer: Place | undefined;
  readonly depth: number;
  /** Set where the value is a text that holds JSON, in which the places further in are. */
  frame: JsonFrame | undefined;
}

/** The keys under which providers and frameworks stream text. Ids and names only repeat. */
const TEXT_KEY =
  /(?:text|delta|content|arg(?:ument)?s|input|json|thinking|reasoning|refusal|transcript|response|summary|stringValue)$/i;
/** An object under one of these arrived whole. */
const WHOLE_KEY = /^(?:arg(?:ument)?s|input|output|result)$/;
/** A block's first piece may stand under another of these than its later ones. */
const WRAPPER_KEY = /^(?:delta|content|content_block|fields)$/;
/** These events repeat a text that is complete. */
const CLOSING_EVENT = /(?:done|finish|completed)$/;
const INDEX_KEY = /index$/i;
const MAX_DEPTH = 16;

const roleOf = /* @__PURE__ */ memoize((key) => ({
  isText: TEXT_KEY.test(key),
  isWhole: WHOLE_KEY.test(key),
  isWrapper: WRAPPER_KEY.test(key),
  isIndex: INDEX_KEY.test(key),
}));

/** An encoded chunk that nothing else refers to, and the pieces of text in it. */
export class ChunkPieces {
  readonly pieces: Piece[] = [];
  /** The events that the chunk holds as text, by that text. */
  readonly frames = new Map<string, JsonFrame>();
  /** A chunk that is a string is a piece, as anything under this key is. */
  readonly #root: { text: Stored };

  constructor(chunk: Stored) {
    this.#root = { text: chunk };
    this.#search(chunk, placeIn(undefined, this.#root, 'text'), '', false, false);
  }

  get chunk(): Stored {
    return this.#root.text;
  }

  /** Puts another text in a piece's place, and gives the path of that without its `$`. */
  replace({ place }: Piece, text: string): string {
    Reflect.set(place.holder, place.key, text);
    let path = '';
    for (let at = place; at.outer; at = at.outer) {
      if (at.frame) {
        const rewritten = frameText(at.frame);
        Reflect.set(at.holder, at.key, rewritten);
        this.frames.set(rewritten, at.frame);
        path = '';
      }
      path = childPath('', at.key) + path;
    }
    return path;
  }

  #search(value: unknown, place: Place, lane: string, isCumulative: boolean, isInFrame: boolean) {
    const key = typeof place.key === 'string' ? place.key : '';
    if (typeof value === 'string') {
      place.frame = key === 'body' ? parseFrame(value) : undefined;
      if (place.frame) {
        this.frames.set(value, place.frame);
        this.#search(place.frame.json, place, lane, isCumulative, true);
      } else if (value !== '' && roleOf(key).isText) {
        const name = key === 'thinking' ? 'reasoning' : key;
        this.pieces.push({ lane: `${lane}:${name}`, text: value, isCumulative, place });
      }
      return;
    }
    if (place.depth >= MAX_DEPTH || roleOf(key).isWhole) return;
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        this.#search(item, placeIn(place, value, index), lane, isCumulative, isInFrame);
      }
      return;
    }
    const fields = isInFrame ? value : untagged(value as Stored);
    if (!isRecord(fields) || isClosing(fields)) return;
    const names = Object.keys(fields);
    const block = lane + blockOf(fields, names);
    const repeats = isCumulative || fields.type === 'block-delta';
    for (const name of names) {
      const field = fields[name];
      const isNested = typeof field === 'object' && field !== null;
      if (!isNested && typeof field !== 'string') continue;
      const inner = isNested && !roleOf(name).isWrapper ? `${block}/${name}` : block;
      this.#search(field, placeIn(place, fields, name), inner, repeats, isInFrame);
    }
  }
}

function placeIn(outer: Place | undefined, holder: object, key: string | number): Place {
  return { holder, key, outer, depth: outer ? outer.depth + 1 : 0, frame: undefined };
}

/** The fields of a plain object. Nothing is streamed inside the other types that have a tag. */
function untagged(stored: Stored): Stored {
  if (!isTagged(stored)) return stored;
  return stored.$ === 'Object' ? stored.value : null;
}

/** What tells texts apart that take turns. Gemini leaves out an index of 0. */
function blockOf(fields: Record<string, unknown>, names: readonly string[]): string {
  // Gemini streams its thoughts as text, and all of a call's arguments under one key.
  let block = markOf('thought', fields.thought) + markOf('jsonPath', fields.jsonPath);
  for (const name of names) {
    if (roleOf(name).isIndex) block += markOf(name, fields[name]);
  }
  if (typeof fields.delta !== 'string') return block;
  return block + markOf('type', fields.type) + markOf('id', fields.id);
}

function markOf(name: string, value: unknown): string {
  return value && typeof value !== 'object' ? `[${name}=${value}]` : '';
}

function isClosing({ type, event = type }: Record<string, unknown>): boolean {
  return typeof event === 'string' && CLOSING_EVENT.test(event);
}
