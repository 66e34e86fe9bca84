import type { AlignmentKind, JsonRepair } from '../json/repair.js';
import { sameJson } from '../json/same-json.js';

/** A value after one schema has been applied to it. */
export interface Alignment {
  readonly value: unknown;
  readonly repairs: readonly JsonRepair[];
  /** It has the schema's types, choices and keys. Bounds and patterns are left to validation. */
  readonly fits: boolean;
  /** It is an object, and the schema names one of its properties. */
  readonly isRecognised: boolean;
}

export function unchanged(value: unknown, fits: boolean): Alignment {
  return { value, repairs: [], fits, isRecognised: false };
}

export function changed(value: unknown, kind: AlignmentKind, path: string): Alignment {
  return { value, repairs: [{ kind, path }], fits: true, isRecognised: false };
}

/** The effect of `first` and then `second`. */
export function combine(first: Alignment, second: Alignment): Alignment {
  return {
    value: second.value,
    repairs: first.repairs.length === 0 ? second.repairs : first.repairs.concat(second.repairs),
    fits: first.fits && second.fits,
    isRecognised: first.isRecognised || second.isRecognised,
  };
}

/** The outcome for a union. Branches that would change the value in different ways leave it be. */
export function agree(value: unknown, branches: readonly Alignment[]): Alignment {
  const fitting = branches.filter(({ fits }) => fits);
  const untouched = fitting.find(({ repairs }) => repairs.length === 0);
  if (untouched) return untouched;
  const unwrapped = fitting.filter(({ repairs }) => repairs[0]?.kind !== 'wrapped_in_array');
  const [first, ...others] = unwrapped.length > 0 ? unwrapped : fitting;
  const isUnanimous = first && others.every((other) => sameJson(other.value, first.value));
  return isUnanimous ? first : unchanged(value, false);
}
