/**
 * The pieces that o200k cuts a text into before it merges bytes. No token spans two of them, and
 * most are one token. The repeats are bounded, so that any text takes linear time and little stack.
 */
const PIECE = /* @__PURE__ */ new RegExp(
  /* @__PURE__ */ [
    // A word, with the space or sign before it. A capital after a small letter starts a new one.
    "[^\\r\\n\\p{L}\\p{N}]?(?:\\p{Lu}{0,64}[\\p{Ll}\\p{Lt}\\p{Lm}\\p{Lo}\\p{M}]{1,64}|\\p{Lu}{1,64})(?:'(?:[sdmt]|ll|ve|re))?",
    '\\p{N}{1,3}',
    ' ?[^\\s\\p{L}\\p{N}]{1,64}[\\r\\n/]{0,16}',
    '\\s{0,64}[\\r\\n]',
    // The last space of a run belongs to what follows.
    '\\s{1,128}(?!\\S)',
    '[^]',
  ].join('|'),
  'uy',
);

/** No piece has more code points than this. */
export const MAX_PIECE_LENGTH = 132;

/** Where the piece that begins at `start` ends. */
export function pieceEnd(text: string, start: number): number {
  PIECE.lastIndex = start;
  return PIECE.test(text) ? PIECE.lastIndex : text.length;
}
