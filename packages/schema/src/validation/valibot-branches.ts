import { readProperty } from '@agentrig/internal/unknown-values';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { isStandardSchema } from './is-standard-schema.js';

/** One alternative of a union, and why it turned the value down. */
export interface Branch {
  readonly issues: readonly StandardSchemaV1.Issue[];
  readonly schema?: unknown;
}

/**
 * Valibot runs the issues of a union's branches together, so each branch is asked again alone.
 * Gives none if the union is asynchronous, or cannot be found by following `keys` from `root`.
 */
export function valibotBranches(
  root: unknown,
  keys: readonly PropertyKey[],
  input: unknown,
): Branch[] {
  const union = keys.reduce(childOf, unwrap(root));
  const options = readProperty(union, 'options');
  const isUnion = readProperty(union, 'type') === 'union' && !readProperty(union, 'async');
  if (!isUnion || !Array.isArray(options)) return [];
  return options.filter(isStandardSchema).flatMap((schema) => {
    const result = schema['~standard'].validate(input);
    return result instanceof Promise || !result.issues ? [] : { issues: result.issues, schema };
  });
}

/** The schema of an object's or a tuple's entry, of an array's item, or of a record's value. */
function childOf(schema: unknown, key: PropertyKey): unknown {
  const entries = readProperty(schema, 'entries') ?? readProperty(schema, 'items');
  return unwrap(
    readProperty(entries, String(key)) ??
      readProperty(schema, 'item') ??
      readProperty(schema, 'value'),
  );
}

function unwrap(schema: unknown): unknown {
  const wrapped = readProperty(schema, 'wrapped');
  return wrapped ? unwrap(wrapped) : schema;
}
