// The recording format. `docs/reference/trace-format.md` lists its lines. This is the rest of it.
//
// Lines
// - On a `recording` line, `format` and `rules` are 1 if absent, and `redaction` says whether it was
//   on. `stand_ins` holds their version, a colon and a 32-bit check of the key.
// - The `name` of a call's lines is the model or the tool. The `value` of a `call_end` is the result,
//   the error or the abort's reason.
// - `redacted` and `lost` list up to 100 paths in a line's `value` that were hidden or could not be
//   stored. Stand-ins are not listed.
// - Parallel calls whose inputs are equal only after redaction have a `secret_hint` on their
//   `call_end`. It is a 16-bit checksum of the input with its secrets (see `lookalikes.ts`).
// - A chunk that may begin a secret is written after later ones, so only `index` gives their order.
//   A stream without a `call_end` is read up to its first missing chunk.
//
// Parts
// - In format 2, a call's `input` and the `value` of its `call_end` are each stored as
//   `{"$": "recording format 2", "recorder": 1, "value": …}`. Chunks, and all values of format 1,
//   are stored whole. Attempts of both formats can share a file.
// - `../encoding/packer.ts` lists the forms inside that `value`. Slices of a text count UTF-16 units.
//   Resolve the parts first, in the order of `seq`, and then the tags of `../encoding/stored.ts`.
// - `recorder` is the `seq` of a `recording` line, which opens a section with parts of its own. A
//   recorder opens a new section after a failed write, after its file was moved, deleted or emptied,
//   and when it remembers about 48 MB more than twice its largest value.
// - A line refers only to earlier lines of its own attempt, so a file can be read wherever a crash
//   cut it off.
//
// A reader refuses a recording that lacks a part, a call's start, or a chunk of a stream that ended.
// It also refuses a value whose parts add up to more than about 256 MB, that is over 1,600 levels
// deep, or that takes over 100,000 items of one list from other lists. Release 0.1.0 reads a file's
// spans, events and attempts of format 1, and refuses an attempt of format 2.

import { isRecord } from '@agentrig/internal/unknown-values';
import { decodeValue } from '../encoding/decode-value.js';
import type { Stored, StoredObject } from '../encoding/stored.js';
import { Unpacker } from '../encoding/unpacker.js';

/** In version 1 each line holds its values whole. In version 2 they are packed. */
export const RECORDING_FORMAT = 2;

/**
 * The tag around each packed value. A reader that knows only version 1 refuses a tag that is new to
 * it, by name, and says that it needs a newer release.
 */
export const PACKED_TAG = `recording format ${RECORDING_FORMAT}`;

export function isPacked(json: unknown): json is StoredObject {
  return isRecord(json) && json.$ === PACKED_TAG;
}

/** Reads one attempt's values in their order. It gives `undefined` for a value of version 1. */
export function packedValueReader(): (json: unknown) => Stored | undefined {
  const bySection = new Map<Stored | undefined, Unpacker>();
  return (json) => {
    if (!isPacked(json)) return undefined;
    const unpacker = bySection.get(json.recorder) ?? new Unpacker();
    bySection.set(json.recorder, unpacker);
    return unpacker.unpack(json.value ?? null);
  };
}

const unreadInputs = new WeakMap<object, Stored>();

/**
 * Gives a call an `input` that is decoded when it is first read. Decoded, a run's inputs grow with
 * the square of its length. Encoded, they share their messages.
 */
export function withLazyInput<Call extends object>(
  call: Call,
  stored: Stored,
): Call & { input: unknown } {
  let input: unknown;
  const lazy = {
    ...call,
    get input() {
      if (unreadInputs.has(lazy)) lazy.input = decodeValue(stored);
      return input;
    },
    set input(value) {
      input = value;
      unreadInputs.delete(lazy);
    },
  };
  unreadInputs.set(lazy, stored);
  return lazy;
}

/** A loaded call's input as it was stored, unless somebody has read it and so may have changed it. */
export function unreadInputOf(call: object): Stored | undefined {
  return unreadInputs.get(call);
}
