import { storedKey, type TraceAttributes } from '../format.js';
import { memoize } from '../memoize.js';
import { REDACTED, type Redactor } from '../redact/redactor.js';
import { traceError } from './trace-error.js';

export type Fields = Record<string, unknown>;

interface Guard {
  readonly redactor: Redactor;
  report(problem: string, cause?: unknown): void;
}

const MAX_DEPTH = 32;
/** Shared references can make a small object graph exponentially large as JSON. */
const MAX_OBJECTS = 100_000;

interface Walk {
  readonly guard: Guard;
  readonly ancestors: object[];
  objects: number;
}

const keyFor = /* @__PURE__ */ memoize(storedKey);

/** Copies attributes as redacted JSON values. Whatever they hold, this does not throw. */
export function copyAttributes(from: TraceAttributes | undefined, to: Fields, guard: Guard): void {
  if (from == null) return;
  const walk: Walk = { guard, ancestors: [from], objects: 0 };
  try {
    const source = typeof from === 'object' && !(from instanceof Error) ? from : { value: from };
    for (const key of Object.keys(source)) {
      const value = copyProperty(source, key, walk);
      if (value !== undefined) to[keyFor(key)] = value;
    }
  } catch (cause) {
    guard.report('Attributes could not be listed and were left out', cause);
  }
}

function copyProperty(holder: object, key: string, walk: Walk): unknown {
  try {
    const value = (holder as Fields)[key];
    return walk.guard.redactor.hides(key, value) ? REDACTED : copyValue(value, walk);
  } catch (cause) {
    walk.guard.report('An attribute threw when read and was stored as "[Unreadable]"', cause);
    return '[Unreadable]';
  }
}

function copyValue(value: unknown, walk: Walk): unknown {
  switch (typeof value) {
    case 'string':
      return walk.guard.redactor.text(value);
    case 'number':
      return Number.isFinite(value) ? value : String(value);
    case 'boolean':
      return value;
    case 'bigint':
      walk.guard.report('An attribute held a BigInt, which was stored as a string');
      return String(value);
    case 'object':
      return value && copyNested(value, walk);
    default:
      return undefined;
  }
}

function copyNested(value: object, walk: Walk): unknown {
  const { ancestors, guard } = walk;
  if (value instanceof Error) return traceError(value, guard.redactor);
  if (ancestors.includes(value)) {
    guard.report('An attribute contained itself, and the cycle was stored as "[Circular]"');
    return '[Circular]';
  }
  if (ancestors.length > MAX_DEPTH || ++walk.objects > MAX_OBJECTS) {
    guard.report('An attribute was too deep or too large, and a part was stored as "[Truncated]"');
    return '[Truncated]';
  }
  ancestors.push(value);
  try {
    return copyObject(value, walk);
  } finally {
    ancestors.pop();
  }
}

function copyObject(value: object, walk: Walk): unknown {
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    return copyValue(value.toJSON(), walk);
  }
  if (Array.isArray(value) || value instanceof Set) {
    return Array.from(value, (item) => copyValue(item, walk) ?? null);
  }
  const source = Symbol.iterator in value && 'get' in value ? fromPairs(value) : value;
  return Object.fromEntries(
    Object.keys(source).map((key) => [
      walk.guard.redactor.text(key),
      copyProperty(source, key, walk),
    ]),
  );
}

/** A `Map`, `Headers` or `URLSearchParams`, whose entries JSON would leave out. */
function fromPairs(pairs: object): object {
  return Object.fromEntries(pairs as Iterable<[string, unknown]>);
}
