import { isRecord } from '@agentrig/internal/unknown-values';
import { cutOff, type Refusal } from '../refusal.js';
import { NEEDS_MORE } from '../scan/cursor.js';
import { matchAt } from '../scan/match-at.js';
import { type Scanned, toScanned } from '../scan/scanned.js';
import { Scanner } from '../scan/scanner.js';
import type { BracketEnds } from './bracket-ends.js';
import { decodeUnquoted } from './double-encoding.js';
import { readBlockquote } from './read-blockquote.js';
import { isSetApart, startsLine } from './surroundings.js';

/** JSON that could not be read. It may still have been the answer. */
export interface Broken {
  readonly refusal: Refusal;
  readonly start: number;
  readonly end: number;
  /** Its top-level keys as far as they were read, or nothing for a list. */
  readonly keys: readonly string[] | undefined;
  /** It broke at `<name>` or `string` (a placeholder), or at `...` (an ellipsis). */
  readonly gap?: 'placeholder' | 'ellipsis' | undefined;
  /** It is part of a program, which states it (`plan = {…}`) or only uses it (`load({…})`). */
  readonly inProgram?: 'stated' | 'used';
}

/** What an opening bracket in a reply turns out to begin. */
export type Bracket =
  | { readonly type: 'value'; readonly scanned: Scanned }
  | { readonly type: 'broken'; readonly broken: Broken }
  /** JSON that takes the rest of the text with it. */
  | { readonly type: 'unending'; readonly refusal: Refusal }
  | { readonly type: 'prose'; readonly end: number }
  /** A bracket in prose that is never closed. */
  | { readonly type: 'unclosed'; readonly readUpTo: number };

const PLACEHOLDER = /[<|]|(?:str|string|number|int|integer|float|bool|boolean|value)\b/iy;
/** Tells a broken value from a heading such as `[Step 1 of 2]`. */
const DATA = /["']|\d,/;
const AFTER_FENCE = /(?<=```\w{0,20}\s{1,99})/y;
const CLOSING_FENCE = /```\r?\n/y;
const ELLIPSIS = /\.\.\.|…/y;

export function readBracket(text: string, start: number, ends: BracketEnds): Bracket {
  const scanner = new Scanner(text, start);
  const halt = scanner.scan();
  if (!halt) return { type: 'value', scanned: toScanned(scanner, start) };
  if (halt === NEEDS_MORE) return { type: 'unending', refusal: cutOff(text.length) };
  if (halt.reason === 'too_deep') return { type: 'unending', refusal: halt };

  const end = endOfBroken(scanner, start, ends);
  if (end === undefined) {
    const isQuoted = text.charAt(halt.position) === '>' && startsLine(text, halt.position);
    const isJson = scanner.looksLikeJson || startsLine(text, start) || isQuoted;
    if (isJson) return { type: 'unending', refusal: halt };
    return { type: 'unclosed', readUpTo: scanner.cursor.position };
  }
  const decoded = decodeUnquoted(text, start, end) ?? readBlockquote(text, start, end);
  if (decoded) return { type: 'value', scanned: decoded };
  const hasData = DATA.test(text.slice(start, end));
  const isJson = scanner.looksLikeJson || (hasData && isSetApart(text, start, end));
  if (!isJson) return { type: 'prose', end };
  const broken = { refusal: halt, start, end, keys: keysOf(scanner), gap: gapAt(text, halt) };
  return { type: 'broken', broken };
}

function endOfBroken(scanner: Scanner, start: number, ends: BracketEnds): number | undefined {
  const { cursor, tree, string, looksLikeJson } = scanner;
  const open = tree.frames.filter((frame) => frame.closer !== ')').length;
  return (
    (looksLikeJson ? undefined : ends.ofInterval(start)) ??
    ends.ofValue(start, string?.start ?? cursor.position, open) ??
    endAtFence(cursor.text, start, cursor.position)
  );
}

/** A value that fills its fence ends with it, however many brackets it leaves open. */
function endAtFence(text: string, start: number, position: number): number | undefined {
  const isFenced = matchAt(AFTER_FENCE, text, start) !== undefined;
  return isFenced && matchAt(CLOSING_FENCE, text, position) ? position : undefined;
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
