import { formatPath } from './format-path.js';
import type { Violation } from './violation.js';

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
