import { describeValue } from '@agentrig/internal/arguments';
import { sameJson } from '../json-value.js';
import { Refusal } from '../refusal.js';
import type { Cursor } from './cursor.js';
import type { Atom } from './read-atom.js';

export type Key = string | number;

/** The text of each number that does not print as it was written, by its container and key. */
export type WrittenNumbers = Map<unknown, Map<Key, string>>;

/** A number that cannot be trusted as a number. */
export interface DoubtfulNumber {
  readonly keys: readonly Key[];
  readonly written: string;
  readonly refusal: Refusal;
}

/** An object or array that is still open. */
export interface Frame {
  readonly container: Record<string, unknown> | unknown[];
  readonly closer: string;
  /** Where the next value goes. */
  key: Key;
  expects: 'entry' | 'colon' | 'value' | 'separator';
  /** Where the last comma was, until an entry follows it. */
  commaAt: number | undefined;
  /** Whether commas here were followed by a space, or stood inside what may be one number. */
  hasSpacedComma: boolean;
  groupedAt: number | undefined;
  repeated: { readonly value: unknown; readonly position: number } | undefined;
}

/** Builds the value in place, so that a stream can show it while it grows. */
export class TreeBuilder {
  root: unknown;
  isComplete = false;
  readonly frames: Frame[] = [];
  /** The innermost of `frames`. */
  frame: Frame | undefined;
  readonly writtenNumbers: WrittenNumbers = new Map();
  readonly doubtfulNumbers: DoubtfulNumber[] = [];

  constructor(private readonly cursor: Cursor) {}

  open(closer: string): void {
    const container = closer === '}' ? {} : [];
    this.show(container);
    this.frame = {
      container,
      closer,
      key: 0,
      expects: 'entry',
      commaAt: undefined,
      hasSpacedComma: false,
      groupedAt: undefined,
      repeated: undefined,
    };
    this.frames.push(this.frame);
  }

  close(): Refusal | undefined {
    const closed = this.frames.pop();
    this.frame = this.frames.at(-1);
    return this.#finish(closed?.container);
  }

  setKey(frame: Frame, key: string, position: number): void {
    frame.key = key;
    frame.expects = 'colon';
    const { container } = frame;
    if (!Array.isArray(container) && Object.hasOwn(container, key)) {
      frame.repeated = { value: container[key], position };
    }
  }

  /** Puts a value, whole or not, in the current place. */
  show(value: unknown): void {
    const frame = this.frame;
    if (!frame) this.root = value;
    else if (Array.isArray(frame.container)) frame.container[Number(frame.key)] = value;
    else if (frame.key in Object.prototype) defineOwn(frame.container, frame.key, value);
    else frame.container[frame.key] = value;
  }

  add(value: unknown): Refusal | undefined {
    this.show(value);
    return this.#finish(value);
  }

  addAtom({ value, written, doubt }: Atom): Refusal | undefined {
    if (written !== undefined) {
      const { container, key = 0 } = this.frame ?? {};
      const siblings = this.writtenNumbers.get(container) ?? new Map<Key, string>();
      this.writtenNumbers.set(container, siblings.set(key, written));
      if (doubt) {
        const keys = this.frames.map((frame) => frame.key);
        this.doubtfulNumbers.push({ keys, written, refusal: doubt });
      }
    }
    return this.add(value);
  }

  #finish(value: unknown): Refusal | undefined {
    const frame = this.frame;
    if (!frame) {
      this.isComplete = true;
      return undefined;
    }
    frame.expects = 'separator';
    if (typeof frame.key === 'number') frame.key++;
    const { repeated } = frame;
    if (!repeated) return undefined;
    frame.repeated = undefined;
    if (sameJson(repeated.value, value)) {
      if (!this.cursor.isLiteral) this.cursor.note('repeated_key', repeated.position);
      return undefined;
    }
    const problem = `the key ${describeValue(frame.key)} is repeated with a different value`;
    return new Refusal('duplicate_key', repeated.position, problem);
  }
}

/** Plain assignment of `__proto__` would change the object's prototype. */
function defineOwn(object: object, key: Key, value: unknown): void {
  Object.defineProperty(object, key, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}
