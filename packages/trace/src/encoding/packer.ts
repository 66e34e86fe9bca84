// Writes a series of values so that each large part of them appears once:
//
//   {"#": 7, "value": …}            the value, which is known as part 7 from here on
//   {"#": 7, "text": […]}           the same for a text that is joined from pieces
//   {"#": 7}                        part 7 again
//   {"#": 7, "from": 2, "to": 40}   in a list or among pieces, these items or characters of part 7
//   {"quoted": …}                   among pieces, a string as JSON writes it
//
// A key of the data itself that starts with `#` gets a second one.

import { ListPlaces, type Place } from './list-places.js';
import { isStoredObject, type Stored, type StoredObject, setField } from './stored.js';
import { closestTo, type Overlap, splitAtLongStrings } from './text-pieces.js';

export const MARK = '#';
/** Anything shorter is repeated, since a reference would save little and read worse. */
const MIN_PART_LENGTH = 100;
const MIN_PIECE_LENGTH = 500;
const MIN_RUN_ITEMS = 3;
/** How many of one list's items may come from runs. A reader refuses more, as it must copy them. */
export const MAX_RUN_ITEMS = 100_000;

/** Packs values that come from one `ValuePool`, since it knows lists and objects by identity. */
export class Packer {
  readonly #ids = new Map<Stored, number>();
  readonly #places = new ListPlaces();
  /** A prompt that is one text resembles the last that opened alike, or the last of about its size. */
  readonly #latestTexts = new Map<string | number, string>();
  #lastId = 0;

  /** Goes on from the `parts` that an earlier packer wrote, as an `Unpacker` has read them. */
  constructor(parts: ReadonlyMap<Stored | undefined, Stored> = new Map()) {
    for (const [id, part] of parts) this.#remember(part, Number(id));
  }

  /** The result can be unpacked only after all the earlier ones. */
  pack(stored: Stored): Stored {
    if (lengthOf(stored, MIN_PART_LENGTH) < MIN_PART_LENGTH) return this.#packMembers(stored);
    const known = this.#ids.get(stored);
    if (known !== undefined) return { [MARK]: known };
    const content =
      typeof stored === 'string' ? this.#packText(stored) : { value: this.#packMembers(stored) };
    const id = this.#lastId + 1;
    this.#remember(stored, id);
    return { [MARK]: id, ...content };
  }

  #remember(part: Stored, id: number): void {
    this.#ids.set(part, id);
    this.#lastId = Math.max(this.#lastId, id);
    if (Array.isArray(part) && part.length >= MIN_RUN_ITEMS) this.#places.add(part);
  }

  #packText(text: string): StoredObject {
    if (text.length < MIN_PIECE_LENGTH) return { value: text };
    const traits = [text.slice(0, MIN_PART_LENGTH), Math.floor(Math.log2(text.length))];
    const similar = new Set(traits.flatMap((trait) => this.#latestTexts.get(trait) ?? []));
    for (const trait of traits) this.#latestTexts.set(trait, text);
    const best = closestTo(text, similar, MIN_PIECE_LENGTH);
    const id = best && this.#ids.get(best.earlier);
    if (best && id) return { text: piecesAround(best.overlaps, text, id) };
    const pieces = splitAtLongStrings(text, MIN_PIECE_LENGTH).map((piece) =>
      typeof piece === 'string' ? piece : { quoted: this.pack(piece.quoted) },
    );
    return pieces.length > 1 ? { text: pieces } : { value: text };
  }

  #packMembers(stored: Stored): Stored {
    if (Array.isArray(stored)) return this.#packItems(stored);
    if (!isStoredObject(stored)) return stored;
    const packed: StoredObject = {};
    for (const [key, value] of Object.entries(stored)) {
      setField(packed, key.startsWith(MARK) ? MARK + key : key, this.pack(value));
    }
    return packed;
  }

  #packItems(items: readonly Stored[]): Stored[] {
    const packed: Stored[] = [];
    // Where the last run would go on, had the items since then only been edited.
    let resumed: Place | undefined;
    const head = items.length > MAX_RUN_ITEMS ? items.slice(0, MAX_RUN_ITEMS) : items;
    for (let index = 0; index < items.length; ) {
      const item = items[index] ?? null;
      const run = longestRun(head, index, [resumed, this.#places.of(item)]);
      const id = run && this.#ids.get(run.list);
      if (run && id !== undefined) {
        packed.push({ [MARK]: id, from: run.index, to: run.index + run.length });
        resumed = { list: run.list, index: run.index + run.length };
        index += run.length;
      } else {
        packed.push(this.pack(item));
        resumed &&= { list: resumed.list, index: resumed.index + 1 };
        index++;
      }
    }
    return packed;
  }
}

/** A text as stretches of the part `id`, and what lies between them. */
function piecesAround(overlaps: readonly Overlap[], text: string, id: number): Stored[] {
  const pieces: Stored[] = [];
  let copied = 0;
  for (const { start, from, length } of overlaps) {
    pieces.push(text.slice(copied, start), { [MARK]: id, from, to: from + length });
    copied = start + length;
  }
  return [...pieces, text.slice(copied)].filter((piece) => piece !== '');
}

interface Run extends Place {
  readonly length: number;
}

/** The longest stretch of `items` from `start` on that also stands at one of these places. */
function longestRun(
  items: readonly Stored[],
  start: number,
  places: readonly (Place | undefined)[],
): Run | undefined {
  let longest: Run | undefined;
  for (const place of places) {
    if (!place) continue;
    const { list, index } = place;
    let length = 0;
    while (start + length < items.length && items[start + length] === list[index + length]) {
      length++;
    }
    if (length >= (longest?.length ?? MIN_RUN_ITEMS)) longest = { list, index, length };
  }
  return longest;
}

/** Roughly the length of a value as JSON. Counting stops at `limit`. */
function lengthOf(stored: Stored, limit: number): number {
  if (typeof stored === 'string') return stored.length + 2;
  if (typeof stored !== 'object' || stored === null) return 4;
  let length = Array.isArray(stored) ? 2 : Object.keys(stored).join('":"').length;
  for (const member of Array.isArray(stored) ? stored : Object.values(stored)) {
    if (length >= limit) break;
    length += lengthOf(member, limit - length) + 1;
  }
  return length;
}
