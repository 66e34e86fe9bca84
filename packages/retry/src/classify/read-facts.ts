import { readProperty } from '@agentrig/internal/unknown-values';
import type { ErrorFacts } from './error-rule.js';

export interface Evidence extends ErrorFacts {
  readonly parts: readonly unknown[];
}

/** Links and quoted names hold words such as "billing" and "rate-limits" that mean nothing. */
const NOISE = /https?:\/\/[^\s"]+|\B['`][\w.[\]-]+['`]\B/g;
const MAX_TEXT_LENGTH = 8000;

/** Joins what an error and its causes say. Where they disagree, the outer one wins. */
export function readFacts(causes: readonly unknown[]): Evidence {
  const layers: ErrorFields[] = [];
  let status: number | undefined;
  for (const cause of causes) {
    const layer = readFields(cause);
    status ??= layer.statuses[0];
    if ((layer.statuses[0] ?? status) !== status) break;
    layers.push(layer);
    // A client's timeout wraps the abort that enforced it, and an abort may wrap a timeout.
    if (layer.classNames.some((name) => /(Abort|Timeout)Error/.test(name))) break;
  }
  const parts = layers.flatMap((layer) => layer.parts);
  // Bedrock names its exception in a header, which only its own client turns into a class.
  const exception = readHeader({ parts }, 'x-amzn-errortype') ?? [];
  const lines = layers.flatMap(({ messages, codes }) => [...messages, ...codes]);
  return {
    status,
    codes: layers.flatMap(({ codes, classNames }) => [...codes, ...classNames]).concat(exception),
    text: lines.join('\n').slice(0, MAX_TEXT_LENGTH).replace(NOISE, ''),
    parts,
  };
}

/** A `Headers` of any library, or a plain object. */
interface HeaderSource {
  get?(name: string): unknown;
}

/** A response header, from a `Headers` or from a plain object in any letter case. */
export function readHeader({ parts }: Pick<Evidence, 'parts'>, name: string): string | undefined {
  for (const part of parts) {
    try {
      const headers: HeaderSource =
        readProperty(part, 'headers') ?? readProperty(part, 'responseHeaders') ?? {};
      const value =
        headers.get?.(name) ??
        Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
      if (value != null) return String(value);
    } catch {
      // Whatever this is, it holds no headers.
    }
  }
  return undefined;
}

/** The raw findings in one error, each list outermost first. */
interface ErrorFields {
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
function readFields(error: unknown): ErrorFields {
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

/** The code of an error from any agentrig package, in any installed version. */
export function ownCode(error: unknown): string | undefined {
  const code = readProperty(error, 'code');
  return typeof code === 'string' && code.startsWith('AGENTRIG_') ? code : undefined;
}

/** Marked as not retryable only because the retrying has been done already. */
export function isExhaustion(code: string): boolean {
  return /^AGENTRIG_(RETRY|FALLBACK)_EXHAUSTED$/.test(code);
}
