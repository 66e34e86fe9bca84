import type { ErrorObject } from 'ajv';
import { closestBranch } from './closest-branch.js';
import { followPointer } from './json-pointer.js';
import type { Violation } from './violation.js';

/** How many errors one subschema gives for a value, when run alone. */
export type CountErrors = (subschema: unknown, value: unknown) => number;

/**
 * ajv lists the errors of a union's branches just before the union's own, with nothing to tell them
 * apart once a `$ref` is involved. So the list is read from its end, and each branch is counted.
 */
export function readAjvErrors(
  errors: readonly ErrorObject[],
  root: unknown,
  count: CountErrors,
): Violation[] {
  const pending = [...errors];
  const take = (length: number): ErrorObject[] =>
    pending.splice(Math.max(0, pending.length - length));
  const groups: Violation[][] = [];
  for (let error = pending.pop(); error; error = pending.pop()) {
    const { keyword, schema, data, params } = error;
    if (keyword === 'if' || error.propertyName !== undefined) continue;
    const violation = toViolation(error, root);
    if ((keyword === 'anyOf' || keyword === 'oneOf') && Array.isArray(schema)) {
      // ajv stops at the second branch of a `oneOf` that passes.
      const tried = params.passingSchemas ? schema.slice(0, params.passingSchemas[1]) : schema;
      const taken = tried.toReversed().map((branch) => take(count(branch, data)));
      const branches = taken.reverse().map((branch) => readAjvErrors(branch, root, count));
      const closest = params.passingSchemas ? [] : closestBranch(branches, violation.keys.length);
      groups.push(closest.length > 0 ? closest : [violation]);
      continue;
    }
    if (keyword === 'contains' && Array.isArray(data)) {
      const misses = data.reduce((sum, item) => sum + count(schema, item), 0);
      const isOfItem = (): boolean =>
        pending.at(-1)?.instancePath.startsWith(`${error.instancePath}/`) === true;
      for (let left = misses; left > 0 && isOfItem(); left--) pending.pop();
    }
    groups.push([violation]);
  }
  return groups.reverse().flat();
}

function toViolation(error: ErrorObject, root: unknown): Violation {
  const { keyword, params, schema: expected, data: actual, parentSchema: parent } = error;
  const { keys } = followPointer(root, error.instancePath);
  const property: string | undefined =
    params.missingProperty ??
    params.additionalProperty ??
    params.unevaluatedProperty ??
    params.propertyName;
  if (property !== undefined) keys.push(property);
  if (keyword === 'dependencies' || keyword === 'dependentRequired') {
    return { keyword: 'dependentRequired', expected: params.property, keys, actual };
  }
  if (/^(?:items|additionalItems|unevaluatedItems)$/.test(keyword)) {
    return { keyword: 'maxItems', expected: params.limit, keys, actual };
  }
  return { keyword, expected, keys, actual, parent };
}
