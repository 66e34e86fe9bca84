import { isRecord } from '@agentrig/internal/unknown-values';
import { formatPath } from '../validation/paths.js';
import type { Schema, ValidateOptions } from '../validation/types.js';
import { validate } from '../validation/validate.js';

export type Members = Record<string, unknown>;

/**
 * Tells whether the start of an answer holds only what a repair will keep or replace. It may well
 * remove an unknown member or a bad optional one, and `elementStream` cannot take back an element.
 */
export function replaceableUnder(
  schema: Schema,
  { draft, formats }: ValidateOptions,
): (members: Members) => boolean {
  // A copy is plain JSON Schema, so that no refinement of the user's runs on half a value.
  const plain = { ...Object(schema) };
  const { properties, required } = plain;
  const faultsIn = (members: Members): string[] => {
    try {
      return validate(plain, members, { draft, formats }).map(({ path }) => path);
    } catch {
      return [];
    }
  };
  const isSound = (members: Members, key: string): boolean =>
    !faultsIn({ [key]: members[key] }).some((path) => path.startsWith(formatPath([key])));

  return (members) => {
    const elements = wholeElements(members);
    if (elements.length > 0) return isSound({ elements }, 'elements');
    return Object.keys(members).every((key) => {
      if (!isRecord(properties) || [required].flat().includes(key)) return true;
      return Object.hasOwn(properties, key) && isSound(members, key);
    });
  };
}

/** What `elementStream` has given. `Output.array` asks for an object with this one member. */
export function wholeElements({ elements, ...others }: Members): unknown[] {
  return Array.isArray(elements) && Object.keys(others).length === 0 ? elements.slice(0, -1) : [];
}
