import { MARK, MAX_RUN_ITEMS } from './packer.js';
import { isStoredObject, type Stored, type StoredObject, setField } from './stored.js';

/**
 * A few parts that each repeat the last can stand for more than any memory holds. So a part may
 * stand for about as many characters of JSON as the longest line that a trace may have.
 */
const MAX_SIZE = 2 ** 28;
/** What each value counts for, besides its text. */
const VALUE_SIZE = 8;
/** Deeper than any value is encoded, and shallow enough for the stack of whatever walks it. */
const MAX_DEPTH = 1600;

/** What a list or an object stands for, with all that is inside it. */
interface Extent {
  size: number;
  depth: number;
}

/** Reads what a packer wrote, in its order. The values that it gives share their parts. */
export class Unpacker {
  readonly #parts = new Map<Stored | undefined, Stored>();
  readonly #extents = new Map<Stored, Extent>();

  /** The parts that have been read, by their ids. */
  get parts(): ReadonlyMap<Stored | undefined, Stored> {
    return this.#parts;
  }

  /** Throws if the value refers to a part that it has not been given, or is too large. */
  unpack(packed: Stored): Stored {
    if (Array.isArray(packed)) return this.#unpackItems(packed);
    if (!isStoredObject(packed)) return packed;
    const { [MARK]: id, value, text } = packed;
    if (id === undefined) return this.#unpackFields(packed);
    if (value === undefined && text === undefined) return this.#part(id);
    const part = Array.isArray(text) ? this.#join(text) : this.unpack(value ?? null);
    this.#parts.set(id, part);
    return part;
  }

  #unpackItems(packed: readonly Stored[]): Stored[] {
    const items: Stored[] = [];
    const extent = { size: VALUE_SIZE, depth: 1 };
    for (const one of packed) {
      for (const item of isStretch(one) ? this.#stretch(one) : [this.unpack(one)]) {
        this.#extend(extent, item);
        items.push(item);
      }
      if (items.length > packed.length + MAX_RUN_ITEMS) {
        throw new Error(`a list repeats more than ${MAX_RUN_ITEMS} items of others`);
      }
    }
    this.#extents.set(items, extent);
    return items;
  }

  #unpackFields(packed: StoredObject): StoredObject {
    const fields: StoredObject = {};
    const extent = { size: VALUE_SIZE, depth: 1 };
    for (const [key, one] of Object.entries(packed)) {
      const value = this.unpack(one);
      extent.size += key.length;
      this.#extend(extent, value);
      setField(fields, key.startsWith(MARK) ? key.slice(MARK.length) : key, value);
    }
    this.#extents.set(fields, extent);
    return fields;
  }

  #join(pieces: readonly Stored[]): string {
    let text = '';
    for (const piece of pieces) {
      if (!isStoredObject(piece)) text += piece;
      else if (piece.quoted === undefined) text += this.#stretch(piece);
      else text += JSON.stringify(this.unpack(piece.quoted));
      checkSize(text.length);
    }
    return text;
  }

  #stretch({ [MARK]: id, from, to }: StoredObject): string | Stored[] {
    const part = this.#part(id);
    const [start, end] = [Number(from), Number(to)];
    const isSequence = typeof part === 'string' || Array.isArray(part);
    if (isSequence && start >= 0 && start <= end && end <= part.length)
      return part.slice(start, end);
    throw new Error(`part ${id} has nothing from ${from} to ${to}`);
  }

  #part(id: Stored | undefined): Stored {
    const part = this.#parts.get(id);
    if (part === undefined) throw new Error(`part ${id}, which an earlier call held, is missing`);
    return part;
  }

  #extend(extent: Extent, member: Stored): void {
    const isText = typeof member === 'string';
    const inner = isText ? undefined : this.#extents.get(member);
    extent.size += inner?.size ?? VALUE_SIZE + (isText ? member.length : 0);
    extent.depth = Math.max(extent.depth, 1 + (inner?.depth ?? 0));
    checkSize(extent.size);
    if (extent.depth > MAX_DEPTH) throw new Error(`a value is more than ${MAX_DEPTH} levels deep`);
  }
}

function isStretch(packed: Stored): packed is StoredObject {
  return isStoredObject(packed) && MARK in packed && 'from' in packed;
}

function checkSize(size: number): void {
  if (size > MAX_SIZE) throw new Error('the parts of a value add up to more than 256 MB');
}
