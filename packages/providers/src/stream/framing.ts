// How a stream's events are laid out in bytes, and the two layouts that are text.

import { createParser } from 'eventsource-parser';
import { IncompleteResponseError } from '../errors.js';
import { asFields, type Fields, tryParse } from '../fields.js';

/** One way to lay out events in an HTTP body. A frame is the bytes of one event. */
export interface Framing {
  readonly contentType: string;
  /** A new finder, for one stream. */
  endFinder(): EndFinder;
  /** A new decoder, for one stream. */
  decoder(onEvent: (event: unknown) => void): FrameDecoder;
  /** `name` is for framings that name an event outside its data. */
  encode(data: string, name?: string): Uint8Array;
  /** Whether clients stop reading at this frame, whatever follows it. */
  isLast?(frame: { bytes: Uint8Array; event?: Fields }, isAnswerComplete: boolean): boolean;
  /** Set if frames are binary, and so cannot be recorded as they are. */
  readonly binary?: {
    /** The model's own event, where the framing puts an envelope around it. */
    unwrap(event: Fields): Fields;
    /** The frame of an event as `unwrap` gives it. */
    frameOf(event: Fields): Uint8Array;
  };
}

/** Finds where a frame ends in `piece`, or -1. It is shown every byte once, in order. */
export type EndFinder = (piece: Uint8Array, start: number) => number;

/** Turns the pieces of an HTTP body into parsed events, however they were split. */
export interface FrameDecoder {
  push(piece: Uint8Array | string): void;
  /** Drops a last frame that was cut short, which leaves the stream without its final event. */
  end(): void;
}

const LF = 0x0a;
const CR = 0x0d;
const DONE = /^data: ?\[DONE\]/m;

export const serverSentEvents: Framing = {
  contentType: 'text/event-stream',
  endFinder: blankLine,
  decoder: (onEvent) => textDecoder(sseFeeder, onEvent),
  encode: (data, name) =>
    new TextEncoder().encode(`${name ? `event: ${name}\n` : ''}data: ${data}\n\n`),
  isLast: ({ event, bytes }) => !event && DONE.test(new TextDecoder().decode(bytes)),
};

export const jsonLines: Framing = {
  contentType: 'application/x-ndjson',
  endFinder: () => (piece, start) => piece.indexOf(LF, start) + 1 || -1,
  decoder: (onEvent) => textDecoder(lineFeeder, onEvent),
  encode: (data) => new TextEncoder().encode(`${data}\n`),
  isLast: (_, isAnswerComplete) => isAnswerComplete,
};

/**
 * Cuts a body into whole events, keeping every byte. An error can then be told from the content
 * that shared its packet, and a recording never splits a character or a secret in two.
 */
export class FrameSplitter {
  readonly #findEnd: EndFinder;
  #pending: Uint8Array[] = [];

  constructor(findEnd: EndFinder) {
    this.#findEnd = findEnd;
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

/** Takes the text of a body piece by piece. */
type Feed = (text: string, isLast: boolean) => void;

function textDecoder(
  feeder: (onJson: (json: string) => void) => Feed,
  onEvent: (event: unknown) => void,
): FrameDecoder {
  const text = new TextDecoder();
  let hasEnded = false;
  const feed = feeder((json) => {
    const event = tryParse(json);
    if (event !== undefined) onEvent(event);
    else if (!hasEnded) throw new IncompleteResponseError('had an event that is not JSON');
  });
  return {
    push: (piece) =>
      feed(typeof piece === 'string' ? piece : text.decode(piece, { stream: true }), false),
    end() {
      hasEnded = true;
      feed('\n\n', true);
    },
  };
}

function sseFeeder(onJson: (json: string) => void): Feed {
  // Gemini reports an error mid-stream as bare JSON, and so do servers that never began to stream.
  let outsideEvents = '';
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === 'error') onJson(asErrorEvent(data));
      else if (data.trim() !== '[DONE]' && data.trim() !== '') onJson(data);
    },
    onError({ line = '' }) {
      outsideEvents += line;
    },
  });
  return (text, isLast) => {
    parser.feed(text);
    if (isLast) onJson(outsideEvents);
  };
}

/** With some servers only the event's name says that it is an error. */
function asErrorEvent(data: string): string {
  const body = tryParse(data) ?? data;
  return JSON.stringify({ type: 'error', error: asFields(body).error ?? body });
}

function lineFeeder(onJson: (json: string) => void): Feed {
  let pending = '';
  return (text) => {
    const [first, ...rest] = text.split('\n');
    pending += first;
    for (const next of rest) {
      if (pending.trim() !== '') onJson(pending);
      pending = next;
    }
  };
}
