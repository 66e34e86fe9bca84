import { describeValue } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { jsonTypeOf } from '../json/json-value.js';
import { formatPath } from './paths.js';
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
  const issues = withoutRedundant(violations).map((violation) => ({
    path: formatPath(violation.keys),
    message: describeViolation(violation),
  }));
  return withoutRepeats(issues);
}

/** A value of the wrong type, or outside its choices, is reported for that alone. */
export function withoutRedundant(violations: readonly Violation[]): Violation[] {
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

const MAX_LISTED = 30;

/** Plain words that a model, or a person, can act on without seeing the schema. */
export function describeViolation({ keyword, expected, actual, parent }: Violation): string {
  const got = `got ${describeValue(actual)}`;
  switch (keyword) {
    case 'type':
      return describeWrongType([expected].flat(), actual);
    case 'const':
      return `expected ${JSON.stringify(expected)}, ${got}`;
    case 'enum':
      return `expected one of ${list([expected].flat())}, ${got}`;
    case 'required':
      return 'required property is missing';
    case 'dependentRequired':
      return `required when ${JSON.stringify(expected)} is present`;
    case 'additionalProperties':
      return describeUnknownProperty(readProperty(parent, 'properties'));
    case 'unevaluatedProperties':
      return 'unknown property';
    case 'propertyNames':
      return `property name does not match ${JSON.stringify(expected)}`;
    case 'minimum':
      return `expected at least ${expected}, ${got}`;
    case 'maximum':
      return `expected at most ${expected}, ${got}`;
    case 'exclusiveMinimum':
      return `expected more than ${expected}, ${got}`;
    case 'exclusiveMaximum':
      return `expected less than ${expected}, ${got}`;
    case 'multipleOf':
      return `expected a multiple of ${expected}, ${got}`;
    case 'minLength':
    case 'minItems':
    case 'minProperties':
      return describeSize('at least', expected, actual);
    case 'maxLength':
    case 'maxItems':
    case 'maxProperties':
      return describeSize('at most', expected, actual);
    case 'pattern':
      return `expected text matching /${expected}/, ${got}`;
    case 'format':
      return `expected a valid ${expected}, ${got}`;
    case 'uniqueItems':
      return 'expected no duplicate items';
    case 'contains':
      return describeContains(expected, parent);
    case 'oneOf':
      return 'matches more than one alternative, expected exactly one';
    case 'not':
      return `must not match ${JSON.stringify(expected)}`;
    default:
      return 'no value is allowed here';
  }
}

function describeWrongType(types: readonly unknown[], actual: unknown): string {
  const isFraction = typeof actual === 'number' && types.includes('integer');
  return `expected ${types.join(' or ')}, got ${isFraction ? actual : jsonTypeOf(actual)}`;
}

function describeUnknownProperty(properties: unknown): string {
  const known = isRecord(properties) ? Object.keys(properties) : [];
  return known.length > 0 ? `unknown property, expected only ${list(known)}` : 'unknown property';
}

function describeSize(bound: string, limit: unknown, actual: unknown): string {
  const [size, one, many] =
    typeof actual === 'string'
      ? [[...actual].length, 'character', 'characters']
      : Array.isArray(actual)
        ? [actual.length, 'item', 'items']
        : [Object.keys(actual ?? {}).length, 'property', 'properties'];
  return `expected ${bound} ${limit} ${limit === 1 ? one : many}, got ${size}`;
}

function describeContains(item: unknown, parent: unknown): string {
  const least = readProperty(parent, 'minContains') ?? 1;
  const most = readProperty(parent, 'maxContains');
  const count = most === undefined ? `at least ${least}` : `${least} to ${most}`;
  return `expected ${count} of the items to match ${JSON.stringify(item)}`;
}

function list(values: readonly unknown[]): string {
  const shown = values.slice(0, MAX_LISTED).map((value) => JSON.stringify(value));
  const hidden = values.length - shown.length;
  return shown.join(', ') + (hidden > 0 ? ` and ${hidden} more` : '');
}

/**
 * What to report for a failed union whose value is `depth` keys deep: the violations of the branch
 * that the writer most likely meant. When no branch is near, one violation names the choices.
 */
export function closestBranch(branches: readonly Violation[][], depth: number): Violation[] {
  const isOtherKind = (violation: Violation): boolean =>
    violation.keys.length === depth && (isChoice(violation) || violation.keyword === 'type');
  const isOtherTag = (violation: Violation): boolean =>
    violation.keys.length === depth + 1 && isTag(violation);

  const ofThisKind = branches.filter((branch) => !branch.some(isOtherKind));
  if (ofThisKind.length === 0) return mergeKinds(branches.map((all) => all.filter(isOtherKind)));
  const withThisTag = ofThisKind.filter((branch) => !branch.some(isOtherTag));
  if (withThisTag.length > 0) return fewest(withThisTag);
  const tags = sharedPath(ofThisKind.map((branch) => branch.filter(isOtherTag)));
  return tags.length > 1 ? mergeChoices(tags) : fewest(ofThisKind);
}

function isChoice({ keyword }: Violation): boolean {
  return keyword === 'const' || keyword === 'enum';
}

function isTag(violation: Violation): boolean {
  return isChoice(violation) && choicesOf(violation).length === 1;
}

function choicesOf({ keyword, expected }: Violation): unknown[] {
  return keyword === 'const' ? [expected] : [expected].flat();
}

/** A wrong value inside a known property is nearer than a missing or an unknown property. */
function fewest(branches: readonly Violation[][]): Violation[] {
  const distance = (branch: readonly Violation[]): number =>
    branch.reduce((sum, { keyword }) => sum + (/^required$|Properties$/.test(keyword) ? 3 : 2), 0);
  return branches.reduce((best, branch) => (distance(branch) < distance(best) ? branch : best));
}

/** One violation from each branch, if there is a path at which they all have one. */
function sharedPath(branches: readonly Violation[][]): Violation[] {
  for (const { keys } of branches[0] ?? []) {
    const path = formatPath(keys);
    const found = branches.flatMap((all) => all.find((one) => formatPath(one.keys) === path) ?? []);
    if (found.length === branches.length) return found;
  }
  return [];
}

function mergeKinds(branches: readonly Violation[][]): Violation[] {
  const kinds = branches.flatMap((branch) => branch.find(isChoice) ?? branch.slice(0, 1));
  const [first] = kinds;
  if (!first || kinds.every(isChoice)) return mergeChoices(kinds);
  const names = kinds.flatMap((kind) =>
    isChoice(kind) ? choicesOf(kind).map((choice) => JSON.stringify(choice)) : choicesOf(kind),
  );
  return [{ ...first, keyword: 'type', expected: [...new Set(names)] }];
}

function mergeChoices(choices: readonly Violation[]): Violation[] {
  const expected = [...new Set(choices.flatMap(choicesOf))];
  return choices.slice(0, 1).map((first) => ({ ...first, keyword: 'enum', expected }));
}
