// Writes recorded values for a person to read. An attachment is named, and its bytes are left out.

import { isRecord } from '@agentrig/internal/unknown-values';

type Fields = Record<string, unknown>;

const DATA_URL = /\bdata:([\w.+/-]{0,100})(?:;[\w.+=-]{1,100}){0,5};base64,[\w+/=-]*/g;
const BASE64 = /(?<![a-z\d+/])[a-z\d+/]{1000}[a-z\d+/]*=*/gi;
const MEDIA_TYPE_KEYS = ['mediaType', 'mimeType', 'media_type', 'mime_type'];
const PAYLOAD_KEYS = ['data', 'base64', 'bytes', 'blob'];
const NAME_KEYS = ['filename', 'title', 'name', 'file_id', 'fileId', 'fileUri', 'file_uri'];
/** A list of this many numbers in a model's reply is an embedding. */
const MIN_VECTOR_LENGTH = 64;

export function withoutFiles(text: string): string {
  return text
    .replace(DATA_URL, (_url, type) => `[attachment: ${type || 'data URL'}]`)
    .replace(BASE64, (run) => (isMixed(run) ? `[${run.length} characters of base64]` : run));
}

/** Indented JSON, also for JSON that came as text. Any other text stays as it is. */
export function asText(value: unknown, { namesVectors = false } = {}): string {
  const data = typeof value === 'string' ? (parsedExactly(value) ?? value) : value;
  if (typeof data === 'string') return withoutFiles(data);
  function replace(this: Fields, key: string, field: unknown): unknown {
    // `field` is what `toJSON` gave, which for a Buffer is every byte.
    const own = this[key];
    if (isBytes(own)) return `[attachment: ${own.byteLength} bytes]`;
    return namesVectors && isVector(own) ? `[${own.length} numbers]` : readable(field);
  }
  return JSON.stringify(data, replace, 2) ?? '';
}

/** Such as `invoice.pdf, application/pdf`. Formats keep these at various depths. */
export function describeAttachment(part: Fields): string {
  const levels = [part, ...Object.values(part).filter(isRecord)];
  const texts = (keys: readonly string[]): string[] =>
    levels
      .flatMap((level) => keys.map((key) => level[key]))
      .filter((one) => typeof one === 'string');
  const addresses = levels
    .flatMap((level) => Object.values(level))
    .flatMap((value) => (typeof value === 'string' || value instanceof URL ? String(value) : []));
  // A link's query may hold a signature.
  const link = addresses.map((text) => /^(?:https?|gs|s3):[^?#]{1,300}/.exec(text)?.[0]);
  const inlineType = addresses.map((text) => /^data:([\w.+/-]{1,100})/.exec(text)?.[1]);
  const name = [...texts(NAME_KEYS), ...link].find(Boolean);
  const type = [...texts(MEDIA_TYPE_KEYS), ...inlineType, ...texts(['format', 'type'])].find(
    Boolean,
  );
  return [name, type].filter(Boolean).join(', ') || 'file';
}

/** A media type beside its bytes, as many formats and MCP's tools write a file. */
export function isInlineFile(value: Fields): boolean {
  const isPayload = (field: unknown): boolean => typeof field === 'string' || isBytes(field);
  return (
    MEDIA_TYPE_KEYS.some((key) => typeof value[key] === 'string') &&
    PAYLOAD_KEYS.some((key) => isPayload(value[key]))
  );
}

function readable(value: unknown): unknown {
  if (typeof value === 'string') return withoutFiles(value);
  if (typeof value === 'bigint' || value instanceof RegExp) return String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>);
  return isRecord(value) && isInlineFile(value)
    ? `[attachment: ${describeAttachment(value)}]`
    : value;
}

/** Text that parsing would change, as it rounds a long id or drops a repeated key, is left alone. */
function parsedExactly(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const value: object = JSON.parse(text);
    const isExact = JSON.stringify(value).replace(/\s/g, '') === text.replace(/\s/g, '');
    return isExact ? value : undefined;
  } catch {
    return undefined;
  }
}

function isMixed(text: string): boolean {
  return /[a-z]/.test(text) && /[A-Z]/.test(text);
}

function isBytes(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length >= MIN_VECTOR_LENGTH && value.every(Number.isFinite);
}
