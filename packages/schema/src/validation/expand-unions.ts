import { describeValue } from '@agentrig/internal/invalid-argument';
import { readProperty } from '@agentrig/internal/read-property';
import type { StandardSchemaV1 } from '@standard-schema/spec';

/** An issue of a Standard Schema, with its path as plain keys. */
interface KeyedIssue {
  readonly keys: readonly PropertyKey[];
  readonly message: string;
}

type Branch = readonly StandardSchemaV1.Issue[];

/** Zod says only "Invalid input" of a union, and keeps each branch's issues in `errors`. */
export function expandUnions(issues: Branch, parent: readonly PropertyKey[] = []): KeyedIssue[] {
  // ArkType's lists are subclasses of Array whose methods do not give a plain one.
  return Array.from(issues).flatMap((issue) => {
    const steps = Array.from(issue.path ?? [], (step) =>
      typeof step === 'object' ? step.key : step,
    );
    const keys = [...parent, ...steps];
    const branches = readProperty(issue, 'errors');
    const isBare =
      issue.message === 'Invalid input' && Array.isArray(branches) && branches.length > 0;
    return isBare ? closest(branches, keys) : [{ keys, message: issue.message }];
  });
}

function closest(branches: readonly Branch[], keys: readonly PropertyKey[]): KeyedIssue[] {
  const near = branches.filter((branch) => expectationOf(branch[0]) === undefined);
  const [best] = near.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (best) return expandUnions(best, keys);
  const expected = new Set(branches.map((branch) => expectationOf(branch[0])));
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
function distanceOf(branch: Branch): number {
  const isTag = (issue: unknown): boolean =>
    readProperty(readProperty(issue, 'values'), 'length') === 1;
  return branch.length + 100 * branch.filter(isTag).length;
}
