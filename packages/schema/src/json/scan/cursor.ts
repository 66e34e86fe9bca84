import type { JsonRepair, SyntaxRepairKind } from '../repair.js';

/** The text ran out inside a token or a value. In a stream, that only means waiting. */
export const NEEDS_MORE = Symbol('needs more text');
export type NeedsMore = typeof NEEDS_MORE;

/** How a text is read. */
export interface ScanOptions {
  /** More text may follow, so a token that touches the end is not yet whole. */
  readonly isPartial?: boolean;
  /** Valid JSON is taken at its word, even `"C:\temp"` with its tab. */
  readonly isLiteral?: boolean;
}

/** A place in a text, and the repairs made on the way there. */
export class Cursor {
  readonly repairs: JsonRepair[] = [];
  readonly isPartial: boolean;
  readonly isLiteral: boolean;

  constructor(
    public text: string,
    public position: number,
    options: ScanOptions,
  ) {
    this.isPartial = options.isPartial ?? false;
    this.isLiteral = options.isLiteral ?? false;
  }

  note(kind: SyntaxRepairKind, position = this.position): void {
    this.repairs.push({ kind, position });
  }
}
