import type { Issue } from '../validation/types.js';
import { JsonParseError, type JsonParseReason } from './json-parse-error.js';

/** In UTF-16 code units: dozens of times what any model can write in one reply. */
export const MAX_LENGTH = 16 * 1024 * 1024;

/** Low enough that validators, which recurse, keep within the call stack. */
export const MAX_DEPTH = 512;

/** Distinct JSON values in one reply. Each has to be validated. */
export const MAX_CANDIDATES = 1000;

/** Why some text is not the answer. Most are discarded, and an `Error` would cost a stack trace. */
export class Refusal {
  constructor(
    readonly reason: JsonParseReason,
    readonly position: number,
    /** What is wrong, as a phrase in lower case. */
    readonly problem: string,
    readonly issues: readonly Issue[] = [],
  ) {}
}

const ADVICE: Record<Exclude<JsonParseReason, 'schema'>, string> = {
  truncated: 'Write the whole value, shorter if need be.',
  refused: 'Change the request.',
  no_json: 'Write the answer as JSON.',
  syntax: 'Write one complete value in valid JSON.',
  multiple_answers: 'Give exactly one JSON value.',
  duplicate_key: 'Give each key once.',
  ambiguous_number: 'Write numbers with no separators or leading zeros, and "." for decimals.',
  ambiguous_string: 'Inside strings, write \\" for a quote and \\\\ for a backslash.',
  unsafe_number: 'Write it as a string.',
  too_large: `The limit is ${MAX_LENGTH} characters.`,
  too_deep: `The limit is ${MAX_DEPTH} levels.`,
};

const WITHOUT_PLACE: readonly JsonParseReason[] = ['refused', 'no_json', 'too_large'];
const MAX_ISSUES_IN_MESSAGE = 20;

export function cutOff(position: number): Refusal {
  return new Refusal('truncated', position, 'the JSON is cut off');
}

export function tooLarge(): Refusal {
  return new Refusal('too_large', MAX_LENGTH, 'the text is too long');
}

export function toError(refusal: Refusal, text: string): JsonParseError {
  const { reason, position, problem, issues } = refusal;
  const opening = problem.charAt(0).toUpperCase() + problem.slice(1);
  if (reason === 'schema') {
    return new JsonParseError(`${opening}: ${summarise(issues)}`, reason, position, issues);
  }
  const place = WITHOUT_PLACE.includes(reason) ? '' : ` at ${lineAndColumn(text, position)}`;
  return new JsonParseError(`${opening}${place}. ${ADVICE[reason]}`, reason, position);
}

function summarise(issues: readonly Issue[]): string {
  const shown = issues.slice(0, MAX_ISSUES_IN_MESSAGE).map((one) => `${one.path}: ${one.message}`);
  const hidden = issues.length - shown.length;
  return shown.join('; ') + (hidden > 0 ? `; and ${hidden} more` : '');
}

function lineAndColumn(text: string, position: number): string {
  const lines = text.slice(0, position).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
