import { describeValue } from '@agentrig/internal/arguments';
import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import { jsonTypeOf } from './json-type-of.js';
import type { Violation } from './violation.js';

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
