import { readProperty } from '@agentrig/internal/unknown-values';
import { ownCode } from './own-errors.js';

/** The raw findings in one error, each list outermost first. */
export interface ErrorFields {
  readonly statuses: number[];
  readonly codes: string[];
  readonly classNames: string[];
  readonly messages: string[];
  /** The error and the objects nested in it, where headers and wait hints may be. */
  readonly parts: unknown[];
}

const STATUS_KEYS = [
  'status',
  'statusCode',
  'status_code',
  'http_status',
  'httpStatusCode',
  'code',
];
const CODE_KEYS = ['code', 'type', 'status', 'reason', 'error_code', 'error_type', 'quotaId'];

/** Only these are entered, so that an echo of the request is never read as the provider's words. */
const NESTED_KEYS = [
  ...['message', 'Message', 'msg', 'error', 'errors', 'innererror', 'detail', 'details'],
  ...['response', 'body', 'responseBody', 'data', 'metadata', 'raw', 'violations'],
  ...['$metadata', '$response', '$responseBodyText'],
];

/** These bound the work on a cyclic, endless or enormous value. */
const MAX_VALUES = 200;
const MAX_ITEMS = 20;
const MAX_MESSAGE_LENGTH = 2000;

/** Reads one error without its causes. */
export function readFields(error: unknown): ErrorFields {
  const fields: ErrorFields = { statuses: [], codes: [], classNames: [], messages: [], parts: [] };
  const values = new Set([error]);
  const enter = (value: unknown): unknown => value && values.size < MAX_VALUES && values.add(value);
  for (const value of values) {
    try {
      if (typeof value === 'string') enter(readMessage(value, fields));
      else if (Array.isArray(value)) value.slice(0, MAX_ITEMS).forEach(enter);
      else readObject(value, fields).forEach(enter);
    } catch {
      // A revoked proxy says nothing.
    }
  }
  return fields;
}

/** Returns the values nested in `part`. */
function readObject(part: unknown, fields: ErrorFields): unknown[] {
  const read = (key: string): unknown => readProperty(part, key);
  const isText = (value: unknown): value is string => typeof value === 'string';
  fields.parts.push(part);
  fields.statuses.push(...STATUS_KEYS.map(read).filter(isFailureStatus).map(Number));
  // `name` is plain "Error" in the openai and groq clients.
  fields.classNames.push(
    ...[read('name'), readProperty(read('constructor'), 'name')].filter(isText),
  );
  fields.codes.push(...CODE_KEYS.map(read).filter(isText));
  // Our own messages quote their causes and users' data. A retry wrapper lists earlier failures.
  return ownCode(part) || read('lastError') ? [] : NESTED_KEYS.map(read);
}

function isFailureStatus(value: unknown): boolean {
  return typeof value !== 'object' && /^[45]\d\d$/.test(String(value));
}

/** Returns the JSON that some clients and gateways put in a message, often amid their own words. */
function readMessage(message: string, fields: ErrorFields): unknown {
  const start = message.search(/(\[\s*)?\{\s*"/);
  const end = message.lastIndexOf(message[start] === '[' ? ']' : '}') + 1;
  const json = start < 0 ? undefined : parseOrSkip(message.slice(start, end));
  const prose = json ? message.slice(0, start) + message.slice(end) : message;
  fields.messages.push(prose.slice(0, MAX_MESSAGE_LENGTH));
  return json;
}

function parseOrSkip(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
