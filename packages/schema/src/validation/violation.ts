import { describeViolation } from './describe-violation.js';
import { formatPath } from './format-path.js';
import type { Issue } from './types.js';

/** A failed keyword, in the terms that both JSON Schema engines are translated into. */
export interface Violation {
  readonly keyword: string;
  /** The keyword's value in the schema. */
  readonly expected: unknown;
  /** The path of the value at fault. For a missing or unknown property, that property's. */
  readonly keys: readonly (string | number)[];
  readonly actual: unknown;
  /** The schema object that holds the keyword. */
  readonly parent?: unknown;
}

const RANKS: Readonly<Record<string, number>> = { type: 1, enum: 2, const: 2 };

export function toIssues(violations: readonly Violation[]): Issue[] {
  const issues = withoutEchoes(violations).map((violation) => ({
    path: formatPath(violation.keys),
    message: describeViolation(violation),
  }));
  return withoutRepeats(issues);
}

/** A value of the wrong type, or outside its choices, needs no other complaint. */
export function withoutEchoes(violations: readonly Violation[]): Violation[] {
  const rankOf = ({ keyword }: Violation): number => RANKS[keyword] ?? 0;
  const highest = new Map<string, number>();
  for (const violation of violations) {
    const path = formatPath(violation.keys);
    highest.set(path, Math.max(rankOf(violation), highest.get(path) ?? 0));
  }
  return violations.filter((one) => rankOf(one) === highest.get(formatPath(one.keys)));
}

export function withoutRepeats(issues: readonly Issue[]): Issue[] {
  return [...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values()];
}
