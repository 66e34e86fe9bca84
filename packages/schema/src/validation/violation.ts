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

/** Words each violation. A value of the wrong type gets that one issue, without its echoes. */
export function toIssues(violations: readonly Violation[]): Issue[] {
  const located = violations.map((violation) => ({ violation, path: formatPath(violation.keys) }));
  const pathsWith = (...keywords: string[]): Set<string> =>
    new Set(located.filter((at) => keywords.includes(at.violation.keyword)).map((at) => at.path));
  const [listed, mistyped] = [pathsWith('enum', 'const'), pathsWith('type')];
  const telling = located.filter(({ violation: { keyword }, path }) => {
    if (listed.has(path)) return keyword === 'enum' || keyword === 'const';
    return keyword === 'type' || !mistyped.has(path);
  });
  return withoutRepeats(
    telling.map(({ violation, path }) => ({ path, message: describeViolation(violation) })),
  );
}

export function withoutRepeats(issues: readonly Issue[]): Issue[] {
  return [...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values()];
}
