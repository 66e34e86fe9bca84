import type { StreamFormat } from '../../../wire-format.js';

const LF = 0x0a;
const CR = 0x0d;
const AWS_LENGTH_BYTES = 4;

/** Finds where a frame ends in `piece`, or -1. It is shown every byte once, in order. */
type EndFinder = (piece: Uint8Array, start: number) => number;

/**
 * Cuts a body into whole events, keeping every byte. An error can then be told from the content
 * that shared its packet, and a recording never splits a character or a secret in two.
 */
export class FrameSplitter {
  readonly #findEnd: EndFinder;
  #pending: Uint8Array[] = [];

  constructor(framing: StreamFormat['framing']) {
    this.#findEnd = { sse: blankLine, ndjson: lineEnd, 'aws-event-stream': statedLength }[
      framing
    ]();
  }

  *push(piece: Uint8Array): Generator<Uint8Array> {
    for (let start = 0; start < piece.length; ) {
      const end = this.#findEnd(piece, start);
      this.#pending.push(piece.subarray(start, end < 0 ? undefined : end));
      if (end < 0) return;
      yield this.take();
      start = end;
    }
  }

  /** All that has come since the last frame, copied only if it came in several pieces. */
  take(): Uint8Array {
    const pieces = this.#pending;
    this.#pending = [];
    if (pieces.length === 1 && pieces[0]) return pieces[0];
    const frame = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    let offset = 0;
    for (const piece of pieces) {
      frame.set(piece, offset);
      offset += piece.length;
    }
    return frame;
  }
}

function lineEnd(): EndFinder {
  return (piece, start) => piece.indexOf(LF, start) + 1 || -1;
}

/** Lines end in LF, CRLF or CR. */
function blankLine(): EndFinder {
  let last: number | undefined;
  let beforeLast: number | undefined;
  return (piece, start) => {
    for (let index = start; index < piece.length; index++) {
      const byte = piece[index];
      const isEnd =
        byte === LF
          ? last === LF || (last === CR && beforeLast === LF)
          : byte === CR && last === CR;
      beforeLast = last;
      last = isEnd ? undefined : byte;
      if (isEnd) return index + 1;
    }
    return -1;
  };
}

/** An AWS message begins with its own length. */
function statedLength(): EndFinder {
  let seen = 0;
  let length = 0;
  return (piece, start) => {
    let index = start;
    for (; seen < AWS_LENGTH_BYTES; seen++) {
      const byte = piece[index++];
      if (byte === undefined) return -1;
      length = length * 256 + byte;
    }
    const end = index + Math.max(0, length - seen);
    seen += piece.length - index;
    if (end > piece.length) return -1;
    seen = length = 0;
    return end;
  };
}
