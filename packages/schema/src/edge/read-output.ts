import { readProperty } from '@agentrig/internal/unknown-values';
import type { OutputUnit, Schema } from '@cfworker/json-schema';
import { closestBranch } from '../validation/closest-branch.js';
import { followPointer } from '../validation/json-pointer.js';
import type { Violation } from '../validation/violation.js';

export type Lookup = Record<string, Schema | boolean>;

interface Run {
  readonly root: Schema;
  readonly lookup: Lookup;
  readonly value: unknown;
}

/** These only announce that errors of a subschema follow. */
const HEADING = /^(?:\$ref|\$recursiveRef|allOf|if|dependentSchemas|.*roperties|.*[iI]tems)$/;
const BOUND = /^(?:min|max|unique)/;
/** An item that `contains` passed over is not at fault. */
const IN_CONTAINS = /(?<!\/properties)\/contains\//;
const DEPENDENCY = /^Instance has "(.*)" but does not have "(.*)"\.$/s;
const QUOTED_NAME = /"(.*)"/s;

/** Turns the interpreter's flat list, in which each error precedes its causes, into violations. */
export function readOutput(units: readonly OutputUnit[], run: Run): Violation[] {
  const groups: Violation[][] = [];
  let index = 0;
  for (let unit = units[0]; unit; unit = units[index]) {
    const { keyword, error } = unit;
    const violation = toViolation(unit, units[index - 1], run);
    index++;
    const isHeading = HEADING.test(keyword) && !BOUND.test(keyword);
    if (isHeading || IN_CONTAINS.test(unit.keywordLocation) || violation.keyword === 'dependencies')
      continue;
    const start = index;
    while (isCause(units[index], unit)) index++;
    const isUnmatched =
      keyword === 'anyOf' || (keyword === 'oneOf' && error.includes('(0 matches'));
    const branches = isUnmatched ? splitBranches(units.slice(start, index), unit) : [];
    const read = branches.map((branch) => readOutput(branch, run));
    const closest = closestBranch(read, violation.keys.length);
    groups.push(closest.length > 0 ? closest : [violation]);
  }
  return groups.flat();
}

/** The error of a `false` schema does not say where in the schema it arose. */
function isCause(unit: OutputUnit | undefined, parent: OutputUnit): boolean {
  if (!unit || parent.keyword === 'false') return false;
  return unit.keyword === 'false' || unit.keywordLocation.startsWith(`${parent.keywordLocation}/`);
}

function splitBranches(causes: readonly OutputUnit[], union: OutputUnit): OutputUnit[][] {
  const branches: OutputUnit[][] = [];
  let current = 0;
  for (const cause of causes) {
    if (cause.keyword !== 'false') {
      current = Number.parseInt(cause.keywordLocation.slice(union.keywordLocation.length + 1), 10);
    }
    const branch = branches[current] ?? [];
    branch.push(cause);
    branches[current] = branch;
  }
  return branches.filter((branch) => branch.length > 0);
}

function toViolation(unit: OutputUnit, previous: OutputUnit | undefined, run: Run): Violation {
  const { keys, value: actual } = followPointer(
    run.value,
    decodeURIComponent(unit.instanceLocation),
  );
  if (unit.keyword === 'false') {
    const keyword = previous?.keyword.endsWith('Properties') ? previous.keyword : 'false';
    return { keyword, expected: false, keys, actual, parent: previous && holderOf(previous, run) };
  }
  const [, present, missing] = DEPENDENCY.exec(unit.error) ?? [];
  if (missing !== undefined) {
    return { keyword: 'dependentRequired', expected: present, keys: [...keys, missing], actual };
  }
  if (unit.keyword === 'required' || unit.keyword === 'propertyNames') {
    keys.push(QUOTED_NAME.exec(unit.error)?.[1] ?? '');
  }
  const keyword = unit.keyword.endsWith('Contains') ? 'contains' : unit.keyword;
  const parent = holderOf(unit, run);
  return { keyword, expected: readProperty(parent, keyword), keys, actual, parent };
}

/** The schema object whose keyword failed. Its location passes through each `$ref` on the way. */
function holderOf({ keywordLocation }: OutputUnit, { root, lookup }: Run): unknown {
  let node: unknown = root;
  for (const segment of decodeURIComponent(keywordLocation).split('/').slice(1, -1)) {
    const reference = segment === '$ref' && readProperty(node, '__absolute_ref__');
    node = reference ? lookup[String(reference)] : followPointer(node, `/${segment}`).value;
  }
  return node;
}
