import type { JsonRepair } from '../repair.js';
import type { Scanner } from './scanner.js';
import type { DoubtfulNumber, WrittenNumbers } from './tree-builder.js';

/** A whole value, and what its text knew that the value does not. */
export interface Scanned {
  readonly value: unknown;
  readonly start: number;
  readonly end: number;
  readonly repairs: JsonRepair[];
  readonly writtenNumbers?: WrittenNumbers;
  readonly doubtfulNumbers: readonly DoubtfulNumber[];
}

export function toScanned({ cursor, tree }: Scanner, start: number): Scanned {
  const { root: value, writtenNumbers, doubtfulNumbers } = tree;
  const { position: end, repairs } = cursor;
  return { value, start, end, repairs, writtenNumbers, doubtfulNumbers };
}
