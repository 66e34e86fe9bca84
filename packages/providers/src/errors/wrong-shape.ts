import { describeValue } from '@agentrig/internal/arguments';
import { asFields } from '../fields.js';
import { FORMATS } from '../formats/formats.js';
import type { Provider } from '../types.js';
import { ResponseShapeError } from './response-shape-error.js';

type Expected = 'response' | 'stream' | 'usage';

const MAX_LISTED_KEYS = 6;

/** An error that says what `value` looks like instead, and what to do with such a thing. */
export function wrongShape(
  provider: Provider,
  expected: Expected,
  value: unknown,
): ResponseShapeError {
  const fields = asFields(value);
  const start = `Expected the ${expected} of '${provider}', but this`;
  for (const [found, cure, format] of [
    ['response', 'readResponse', FORMATS.find(({ messages }) => messages.isResponse(fields))],
    ['stream', 'collectStream', FORMATS.find(({ stream }) => stream.isChunk(fields))],
    ['usage', 'normalizeUsage', FORMATS.find(({ usage }) => usage.isUsage(fields))],
  ] as const) {
    if (!format) continue;
    const { name } = format;
    const advice =
      found === expected ? `Pass '${name}' as the provider` : `Use ${cure}('${name}', …)`;
    return new ResponseShapeError(
      `${start} looks like the ${found} of '${name}'. ${advice}.`,
      name,
    );
  }
  return new ResponseShapeError(`${start} is ${describeUnknown(value)}.`);
}

function describeUnknown(value: unknown): string {
  const fields = asFields(value);
  if (typeof value === 'string') return 'text. Parse it as JSON first';
  if (typeof fields.json === 'function') return 'an HTTP response. Pass its parsed body';
  if (Symbol.asyncIterator in fields || fields.stream) return 'a stream. Use collectStream first';
  const keys = Object.keys(fields).slice(0, MAX_LISTED_KEYS).map(describeValue);
  if (keys.length === 0 || value instanceof Promise) return describeValue(value);
  return `in no known format. Its keys include ${keys.join(', ')}`;
}
