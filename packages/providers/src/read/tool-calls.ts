// A tool call's id and arguments: reading them, and keeping broken ones acceptable in a history.

import { isUnderFirstRules } from '@agentrig/internal/ambient-rules';
import { isMisread } from '@agentrig/internal/exact-number';
import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asText, type Fields, tryParse } from '../fields.js';
import type { RawCall } from '../formats/wire-format.js';
import type { ToolCall } from '../types.js';

type Reading = { value: unknown } | Required<Pick<ToolCall, 'malformed'>>;

const CUT_OFF = { malformed: 'truncated' } as const;
const UNPARSABLE = { malformed: 'syntax' } as const;

/** `wasInterrupted`: the model did not choose where it stopped. */
export function toToolCall(call: RawCall, wasInterrupted: boolean): ToolCall {
  const { id, input } = call;
  const name = asText(call.name);
  const reading = readArguments(call, wasInterrupted && call.isLast);
  if ('value' in reading) return { id, name, arguments: reading.value };
  return { id, name, arguments: isMarkedInvalid(input) ? input.INVALID_JSON : input, ...reading };
}

function readArguments({ input, isUnfinished, isFreeText }: RawCall, mayBeCut: boolean): Reading {
  if (isUnfinished) return CUT_OFF;
  if (typeof input === 'string' && !isFreeText) return readText(input, mayBeCut);
  // Providers and SDKs close a cut-off object themselves, so it looks like a whole one.
  if (mayBeCut) return CUT_OFF;
  if (isMarkedInvalid(input)) return faultOf(input.INVALID_JSON);
  return holdsRoundedInteger(input) ? UNPARSABLE : { value: input ?? {} };
}

function readText(text: string, mayBeCut: boolean): Reading {
  if (mayBeCut && !showsItsEnd(text)) return CUT_OFF;
  const value = text.trim() === '' ? null : tryParse(text);
  if (isMarkedInvalid(value)) return UNPARSABLE;
  return value === undefined || parsesLossily(text) ? faultOf(text) : { value: value ?? {} };
}

/** A closed object shows that it is whole. An empty one is also what servers send for nothing yet. */
export function showsItsEnd(text: string): boolean {
  return Object.keys(asFields(tryParse(text))).length > 0;
}

/** Some servers report an ordinary stop for arguments that ran into the output limit. */
function faultOf(sent: unknown): Reading {
  return typeof sent !== 'string' || endsOpen(sent) ? CUT_OFF : UNPARSABLE;
}

const PREFIX = 'NoId';
const DIGITS = 5;

/**
 * The provider's id for a call, or else one that is the same on every reading and differs between
 * calls and responses. It is nine letters and digits, the only form that Mistral accepts.
 */
export function callId(sent: unknown, response: Fields, position: number): string {
  if (typeof sent === 'string' && sent !== '') return sent;
  let hash = 0;
  for (const character of asText(response.id ?? response.responseId ?? response.created_at)) {
    hash = (hash * 31 + character.charCodeAt(0)) % 36 ** DIGITS;
  }
  return PREFIX + (hash + position).toString(36).padStart(DIGITS, '0').slice(-DIGITS);
}

/** `undefined` for an id from `callId` that the provider never saw. */
export function providersOwnId(id: string): string | undefined {
  return id.startsWith(PREFIX) ? undefined : id;
}

/**
 * Providers refuse a history whose arguments are not a JSON object. This stands in for broken ones:
 * it is accepted, shows the model what it wrote, and keeps the call marked through any storage.
 */
export function markInvalid(sent: unknown): Fields {
  return { INVALID_JSON: sent };
}

function isMarkedInvalid(input: unknown): input is { INVALID_JSON: unknown } {
  return isRecord(input) && 'INVALID_JSON' in input;
}

/** For formats that stream arguments as text and hold them as an object. */
export function argumentsObject(text: string): Fields {
  if (text.trim() === '') return {};
  const value = tryParse(text);
  return isRecord(value) && !parsesLossily(text) ? value : markInvalid(text);
}

/** For formats that hold arguments as text, which many servers parse again in the next request. */
export function withAcceptedArguments(call: Fields): Fields {
  const text = call.arguments;
  if (typeof text !== 'string' || text === '' || tryParse(text) !== undefined) return call;
  return { ...call, arguments: JSON.stringify(markInvalid(text)) };
}

/** A string (to the end of the text, if it is never closed), a number, or a mark of structure. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*("|\\?$)|-?\d[\d.eE+-]*|[{}[\]:,]/gs;

interface Container {
  /** The text of each member's value so far. */
  members?: Map<unknown, string>;
  key?: unknown;
  valueStart: number;
}

/** Whether text that is not JSON stops inside a string, an array or an object. */
function endsOpen(text: string): boolean {
  let depth = 0;
  for (const [token, closingQuote] of text.matchAll(TOKEN)) {
    if (closingQuote !== undefined && closingQuote !== '"') return !endsClosed(text);
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
  }
  return depth > 0;
}

const CLOSED_END = /[^\s:,[{\\]["'](?:\s*:[^"']*|[\s\]}]*)\}$/;

/** An unescaped quote in a string, as in `5" disk`, leaves an odd one over though the text is whole. */
function endsClosed(text: string): boolean {
  return CLOSED_END.test(text.trimEnd().slice(-200)) && !isUnderFirstRules();
}

/** Whether `JSON.parse` would change a number, or pick between two values of a key, in valid JSON. */
export function parsesLossily(json: string): boolean {
  const open: Container[] = [];
  let previous = '';
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const container = open.at(-1);
    if (token === '{' || token === '[') open.push({ valueStart: 0 });
    else if (/^[-\d]/.test(token) && changesValue(token)) return true;
    else if (container && token === ':') {
      container.key = tryParse(previous);
      container.valueStart = index + 1;
    } else if (container?.key !== undefined && (token === ',' || token === '}')) {
      if (conflicts(container, json.slice(container.valueStart, index))) return true;
    }
    if (token === '}' || token === ']') open.pop();
    previous = token;
  }
  return false;
}

function conflicts(container: Container, value: string): boolean {
  container.members ??= new Map();
  const earlier = container.members.get(container.key);
  container.members.set(container.key, value);
  return earlier !== undefined && withoutSpaces(earlier) !== withoutSpaces(value);
}

function withoutSpaces(json: string): string {
  return json.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|\s+/g, '$1');
}

/** An integer is often an id, so past 2^53 it must be both held and printed exactly. */
function changesValue(token: string): boolean {
  const value = Number(token);
  if (isMisread(token, value)) return true;
  if (Number.isSafeInteger(value)) return false;
  const digits = /^(-?\d+)(?:\.0+)?$/.exec(token)?.[1];
  return digits !== undefined && (BigInt(digits) !== BigInt(value) || digits !== String(value));
}

/** Whether a value that someone else has parsed holds an integer that may have lost digits. */
export function holdsRoundedInteger(root: unknown): boolean {
  const values = new Set([root]);
  for (const value of values) {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      // A round quantity such as 1e18 or 6.022e23 has far fewer digits than a double holds.
      if (Number(value.toPrecision(12)) !== value || !Number.isFinite(value)) return true;
    }
    if (typeof value === 'object' && value)
      for (const inner of Object.values(value)) values.add(inner);
  }
  return false;
}
