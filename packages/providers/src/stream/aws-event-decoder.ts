import { mustBe } from '@agentrig/internal/arguments';
import { IncompleteResponseError } from '../errors/incomplete-response-error.js';
import { tryParse } from '../fields.js';
import type { FrameDecoder } from './frame-decoder.js';

/** The frame's length, its headers' length and a checksum. Another checksum ends the frame. */
const PRELUDE_BYTES = 12;
const CHECKSUM_BYTES = 4;
const MAX_FRAME_BYTES = 2 ** 25;
/** A header's name, three bytes for the value's type and length, and the value. */
const EVENT_NAME = /:(?:event|exception)-type.{3}([A-Za-z]+)/s;

/** Reads Bedrock's binary frames into one-key events, as its SDK does. Checksums are left to TLS. */
export function awsEventDecoder(onChunk: (chunk: unknown) => void): FrameDecoder {
  const text = new TextDecoder();
  let frame = new Uint8Array(PRELUDE_BYTES);
  let filled = 0;

  function advance(): void {
    const view = new DataView(frame.buffer);
    if (frame.length === PRELUDE_BYTES) {
      const length = view.getUint32(0);
      if (length <= PRELUDE_BYTES || length > MAX_FRAME_BYTES) throw broken();
      const prelude = frame;
      frame = new Uint8Array(length);
      frame.set(prelude);
      return;
    }
    const bodyStart = PRELUDE_BYTES + view.getUint32(4);
    const name = EVENT_NAME.exec(text.decode(frame.subarray(PRELUDE_BYTES, bodyStart)))?.[1];
    const body = tryParse(text.decode(frame.subarray(bodyStart, -CHECKSUM_BYTES)));
    if (name === undefined || body === undefined) throw broken();
    frame = new Uint8Array(PRELUDE_BYTES);
    filled = 0;
    onChunk({ [name]: body });
  }

  return {
    push(piece) {
      if (typeof piece === 'string')
        throw mustBe("Bedrock's stream", 'bytes or parsed events', piece);
      for (let offset = 0; offset < piece.length; ) {
        const taken = piece.subarray(offset, offset + frame.length - filled);
        frame.set(taken, filled);
        filled += taken.length;
        offset += taken.length;
        if (filled === frame.length) advance();
      }
    },
    end() {},
  };
}

function broken(): IncompleteResponseError {
  return new IncompleteResponseError('had a frame that is not an AWS event');
}
