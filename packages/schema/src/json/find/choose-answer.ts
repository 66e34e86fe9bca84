import { isRecord } from '@agentrig/internal/unknown-values';
import type { JsonSchema } from '../../validation/types.js';
import type { Fitting } from '../fit-to-schema.js';
import { isContainer, sameJson } from '../json-value.js';
import { Refusal } from '../refusal.js';
import type { Broken } from './read-bracket.js';
import type { Candidate } from './reply-search.js';

type Entry = Fitting<Candidate>;

/** The one value that can be the answer. If anything else could be, the reply is refused. */
export function chooseAnswer(
  all: readonly Entry[],
  broken: readonly Broken[],
  schema: JsonSchema | undefined,
): Entry | Refusal {
  const entries = all.filter(({ source }) => !isSchemaEcho(source.value, schema));
  const fitting = withoutUnrelated(
    entries.filter(({ result }) => !result.issues),
    schema,
  );
  const answer = strongest(fitting);
  if (!answer) return explainAbsence(entries, broken, all.length > entries.length);

  const damaged = broken.find((other) => couldBeAnswer(other, answer, schema));
  if (damaged) return damaged.refusal;
  const rival = fitting.find((other) => competes(other, answer));
  if (rival) {
    const position = Math.max(rival.source.start, answer.source.start);
    return new Refusal('multiple_answers', position, 'a second, different answer begins');
  }
  // An example that fits must not win over the real answer that does not.
  return entries.find((other) => other.result.issues && supersedes(other, answer)) ?? answer;
}

/** A schema with no required key accepts any object, but one that uses its keys is what it meant. */
function withoutUnrelated(fitting: Entry[], schema: JsonSchema | undefined): Entry[] {
  if (fitting.length < 2) return fitting;
  const names = propertyNames(schema);
  const hasKey = ({ input }: Entry, isDeclared: boolean): boolean =>
    isRecord(input) && Object.keys(input).some((key) => names.includes(key) === isDeclared);
  if (!fitting.some((entry) => hasKey(entry, true))) return fitting;
  return fitting.filter((entry) => hasKey(entry, true) || !hasKey(entry, false));
}

function strongest(fitting: readonly Entry[]): Entry | undefined {
  const serious = fitting.filter(({ source }) => source.standing !== 'incidental');
  const containers = serious.filter(({ source }) => isContainer(source.value));
  const pool = containers.length > 0 ? containers : serious;
  return (
    pool.findLast(({ source }) => source.role === 'answer') ??
    pool.findLast(({ source }) => source.standing === 'apart') ??
    pool[0]
  );
}

function competes({ source, input }: Entry, answer: Entry): boolean {
  if (sameJson(input, answer.input)) return false;
  if (source.role === 'example' && answer.source.role === 'answer') return false;
  if (!isContainer(source.value)) return !isContainer(answer.source.value);
  const isAnswerApart = answer.source.standing === 'apart';
  if (source.standing === 'incidental') {
    return !isAnswerApart && Array.isArray(input) === Array.isArray(answer.input);
  }
  const isFormat = source.start < answer.source.start && isTemplate(source.value);
  return !(isAnswerApart && isFormat && !isTemplate(answer.source.value));
}

/** Whether a later value that fails the schema reads as a correction of the answer. */
function supersedes({ source }: Entry, { source: answer }: Entry): boolean {
  const [later, earlier] = [source.value, answer.value];
  if (source.start < answer.start || source.standing === 'incidental') return false;
  if (isTemplate(later)) return false;
  if (Array.isArray(later) && Array.isArray(earlier)) return typeof later[0] === typeof earlier[0];
  if (!isRecord(later) || !isRecord(earlier)) return false;
  const keys = Object.keys(later);
  const shared = keys.filter((key) => Object.hasOwn(earlier, key));
  return (
    shared.length * 2 > keys.length && shared.some((key) => !sameJson(later[key], earlier[key]))
  );
}

function couldBeAnswer(broken: Broken, answer: Entry, schema: JsonSchema | undefined): boolean {
  const { keys, gap, start, inProgram } = broken;
  if (gap === 'placeholder' || (gap === 'ellipsis' && start < answer.source.start)) return false;
  if (isMereCode(broken, answer.source)) return false;
  const isLastWord = broken.refusal.reason === 'truncated' && start > answer.source.start;
  if (isLastWord || (inProgram && keys?.length === 0)) return true;
  if (!schema || !isContainer(answer.input)) return true;
  if (!keys) return Array.isArray(answer.input);
  const sample: unknown = Array.isArray(answer.input) ? answer.input[0] : answer.input;
  if (!isRecord(sample)) return false;
  const known = new Set([...Object.keys(sample), ...propertyNames(schema)]);
  const isOpen = sample === answer.input && propertyNames(schema).length === 0;
  return isOpen || keys.length === 0 || keys.some((key) => known.has(key));
}

/** Beside an answer that is fenced as JSON, a program is code, unless it may state a correction. */
function isMereCode({ inProgram, start }: Broken, answer: Candidate): boolean {
  if (!inProgram || !answer.isFencedAsJson || answer.role === 'example') return false;
  return inProgram === 'used' || start < answer.start;
}

/** The longest piece of JSON is most likely the attempt at an answer, so its fault is reported. */
function explainAbsence(
  entries: readonly Entry[],
  broken: readonly Broken[],
  hasEcho: boolean,
): Entry | Refusal {
  const attempts = [
    ...entries
      .filter(({ source }) => source.standing !== 'incidental')
      .map((entry) => ({ length: entry.source.end - entry.source.start, outcome: entry })),
    ...broken.map(({ start, end, refusal }) => ({ length: end - start, outcome: refusal })),
  ];
  const [longest] = attempts.sort((a, b) => b.length - a.length);
  const problem = hasEcho ? 'the reply repeats the schema and gives no value' : 'no JSON was found';
  return longest?.outcome ?? new Refusal('no_json', 0, problem);
}

const PLACEHOLDER =
  /^(?:<[^<>]+>|\.\.\.|…|str|string|number|int|integer|float|bool|boolean|\w+(?: ?\| ?\w+)+)$/;
const SCHEMA_KEYWORDS = ['$schema', 'properties', 'items', 'anyOf', 'oneOf', '$ref'];

/** Whether a value is the schema said back. A schema with no required key would accept it. */
function isSchemaEcho(value: unknown, schema: JsonSchema | undefined): boolean {
  if (!schema || !isRecord(value) || value.type !== schema.type) return false;
  const declared = propertyNames(schema);
  const shared = SCHEMA_KEYWORDS.filter((keyword) => keyword in value && keyword in schema);
  if (shared.length === 0 || shared.some((keyword) => declared.includes(keyword))) return false;
  return propertyNames(value).every((name) => declared.includes(name));
}

/** Whether a value only shows a format, as `{"name": "<name>", "age": 0}` does. */
function isTemplate(value: unknown): boolean {
  const strings = stringsIn(value);
  return strings.length > 0 && strings.every((text) => PLACEHOLDER.test(text));
}

function propertyNames(schema: JsonSchema | undefined): string[] {
  return isRecord(schema?.properties) ? Object.keys(schema.properties) : [];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isContainer(value) ? Object.values(value).flatMap(stringsIn) : [];
}
