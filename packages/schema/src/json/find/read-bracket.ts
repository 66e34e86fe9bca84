import { isRecord } from '@agentrig/internal/is-record';
import { cutOff, type Refusal } from '../refusal.js';
import { NEEDS_MORE } from '../scan/cursor.js';
import { matchAt } from '../scan/match-at.js';
import { type Scanned, toScanned } from '../scan/scanned.js';
import { Scanner } from '../scan/scanner.js';
import { decodeUnquoted } from './double-encoding.js';
import { endOfBrackets } from './end-of-brackets.js';
import { isSetApart, startsLine } from './surroundings.js';

/** JSON that could not be read. It may still have been the answer. */
export interface Broken {
  readonly refusal: Refusal;
  readonly start: number;
  readonly end: number;
  /** Its top-level keys as far as they were read, or nothing for a list. */
  readonly keys: readonly string[] | undefined;
  /** It broke at `<name>` or `string` (a placeholder), or at `...` (an ellipsis). */
  readonly gap: 'placeholder' | 'ellipsis' | undefined;
}

/** What an opening bracket in a reply turns out to begin. */
export type Bracket =
  | { readonly type: 'value'; readonly scanned: Scanned }
  | { readonly type: 'broken'; readonly broken: Broken }
  /** JSON that takes the rest of the text with it. */
  | { readonly type: 'unending'; readonly refusal: Refusal }
  /** Prose, with no end if the bracket is never closed. */
  | { readonly type: 'prose'; readonly end: number | undefined };

const PLACEHOLDER = /[<|]|(?:str|string|number|int|integer|float|bool|boolean|value)\b/iy;
/** Tells a broken value from a heading such as `[Step 1 of 2]`. */
const DATA = /["']|\d,/;
const ELLIPSIS = /\.\.\.|…/y;

export function readBracket(text: string, start: number): Bracket {
  const scanner = new Scanner(text, start);
  const halt = scanner.scan();
  if (!halt) return { type: 'value', scanned: toScanned(scanner, start) };
  if (halt === NEEDS_MORE) return { type: 'unending', refusal: cutOff(text.length) };
  if (halt.reason === 'too_deep') return { type: 'unending', refusal: halt };

  const end = endOfBroken(scanner);
  if (end === undefined) {
    const isJson = scanner.looksLikeJson || startsLine(text, start);
    return isJson ? { type: 'unending', refusal: halt } : { type: 'prose', end };
  }
  const decoded = decodeUnquoted(text, start, end);
  if (decoded) return { type: 'value', scanned: decoded };
  const hasData = DATA.test(text.slice(start, end));
  const isJson = scanner.looksLikeJson || (hasData && isSetApart(text, start, end));
  if (!isJson) return { type: 'prose', end };
  const broken = { refusal: halt, start, end, keys: keysOf(scanner), gap: gapAt(text, halt) };
  return { type: 'broken', broken };
}

function endOfBroken({ cursor, tree, string, looksLikeJson }: Scanner): number | undefined {
  const open = tree.frames.filter((frame) => frame.closer !== ')').length;
  const mayBeInterval = !looksLikeJson && Array.isArray(tree.root);
  return endOfBrackets(cursor.text, string?.start ?? cursor.position, open, mayBeInterval);
}

function keysOf({ tree }: Scanner): string[] | undefined {
  if (!isRecord(tree.root)) return undefined;
  const pending = tree.frames[0]?.key;
  return [...Object.keys(tree.root), ...(typeof pending === 'string' ? [pending] : [])];
}

function gapAt(text: string, { position }: Refusal): Broken['gap'] {
  if (matchAt(PLACEHOLDER, text, position)) return 'placeholder';
  return matchAt(ELLIPSIS, text, position) ? 'ellipsis' : undefined;
}
