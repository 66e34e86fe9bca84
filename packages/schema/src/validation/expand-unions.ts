import { describeValue } from '@agentrig/internal/arguments';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { type Branch, valibotBranches } from './valibot-branches.js';

/** An issue of a Standard Schema, with its path as plain keys. */
interface KeyedIssue {
  readonly keys: readonly PropertyKey[];
  readonly message: string;
}

/** Replaces an issue that says only that a union failed by those of its closest branch. */
export function expandUnions(
  { issues, schema }: Branch,
  parent: readonly PropertyKey[] = [],
): KeyedIssue[] {
  // ArkType's lists are subclasses of Array whose methods do not give a plain one.
  return Array.from(issues).flatMap((issue) => {
    const steps = Array.from(issue.path ?? [], (step) =>
      typeof step === 'object' ? step.key : step,
    );
    const keys = [...parent, ...steps];
    const branches = branchesOf(issue, schema, steps);
    return branches.length > 0 ? closest(branches, keys) : [{ keys, message: issue.message }];
  });
}

/** A message of the user's own is left as it is. */
function branchesOf(
  issue: StandardSchemaV1.Issue,
  schema: unknown,
  keys: readonly PropertyKey[],
): Branch[] {
  if (readProperty(issue, 'type') === 'union' && issue.message.startsWith('Invalid type')) {
    return valibotBranches(schema, keys, readProperty(issue, 'input'));
  }
  // Zod keeps each branch's issues in `errors`.
  const errors = issue.message === 'Invalid input' && readProperty(issue, 'errors');
  return Array.isArray(errors) ? errors.map((issues) => ({ issues })) : [];
}

function closest(branches: readonly Branch[], keys: readonly PropertyKey[]): KeyedIssue[] {
  const near = branches.filter(({ issues }) => expectationOf(issues[0]) === undefined);
  const [best] = near.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (best) return expandUnions(best, keys);
  const expected = new Set(branches.map(({ issues }) => expectationOf(issues[0])));
  return [{ keys, message: `expected ${[...expected].join(' or ')}` }];
}

/** The type or values that a branch wants, if it turned the value down as a whole. */
function expectationOf(issue: StandardSchemaV1.Issue | undefined): string | undefined {
  if (issue?.path?.length) return undefined;
  const [expected, values] = [readProperty(issue, 'expected'), readProperty(issue, 'values')];
  if (Array.isArray(values)) return values.map(describeValue).join(' or ');
  return typeof expected === 'string' ? expected : undefined;
}

/** A wrong literal is most likely another branch's tag. */
function distanceOf({ issues }: Branch): number {
  const isTag = (issue: unknown): boolean =>
    readProperty(issue, 'type') === 'literal' ||
    readProperty(readProperty(issue, 'values'), 'length') === 1;
  return issues.length + 100 * issues.filter(isTag).length;
}
