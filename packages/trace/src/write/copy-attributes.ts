import { REDACTED, type TraceAttributes } from '../format.js';
import type { Redactor } from '../redact/redactor.js';
import { headerBefore } from '../redact/secret-keys.js';
import { traceError } from './trace-error.js';

export type Fields = Record<string, unknown>;

interface Guard {
  readonly redactor: Redactor;
  /** The key that an attribute of this name is stored under. */
  keyFor(name: string): string;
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

/** Copies attributes as redacted JSON values. Whatever they hold, this does not throw. */
export function copyAttributes(from: TraceAttributes | undefined, to: Fields, guard: Guard): void {
  if (from == null) return;
  const walk: Walk = { guard, ancestors: [from], objects: 0 };
  try {
    const isBag = typeof from === 'object' && !(from instanceof Error);
    const source = isBag ? withOwnKeys(from) : { value: from };
    for (const key of Object.keys(source)) {
      const value = copyProperty(source, key, walk);
      if (value !== undefined) to[guard.keyFor(key)] = value;
    }
  } catch (cause) {
    guard.report('Attributes could not be read and were left out', cause);
  }
}

function copyProperty(holder: object, key: string, walk: Walk): unknown {
  try {
    const value = (holder as Fields)[key];
    return walk.guard.redactor.hides(key, value) ? REDACTED : copyValue(value, walk);
  } catch (cause) {
    walk.guard.report('An attribute could not be read and was stored as "[Unreadable]"', cause);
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
      walk.guard.report('An attribute held a BigInt and was stored as a string');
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
    guard.report('An attribute held a cycle and was stored as "[Circular]"');
    return '[Circular]';
  }
  if (ancestors.length > MAX_DEPTH || ++walk.objects > MAX_OBJECTS) {
    guard.report('An attribute was too deep or too large and was stored as "[Truncated]"');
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
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
    return `[${value.byteLength} bytes]`;
  if (value instanceof RegExp) return copyValue(String(value), walk);
  if ('toJSON' in value && typeof value.toJSON === 'function') {
    return copyValue(value.toJSON(), walk);
  }
  if (Array.isArray(value) || value instanceof Set) {
    const { redactor } = walk.guard;
    return [...value].map((item, index, items) =>
      redactor.hides(headerBefore(items, index), item) ? REDACTED : (copyValue(item, walk) ?? null),
    );
  }
  const source = withOwnKeys(value);
  return Object.fromEntries(
    Object.keys(source).map((key) => [
      walk.guard.redactor.text(key),
      copyProperty(source, key, walk),
    ]),
  );
}

/** JSON would leave out the entries of a `Map`, `Headers` or `URLSearchParams`. */
function withOwnKeys(value: object): object {
  const hasPairs = Symbol.iterator in value && 'get' in value;
  return hasPairs ? Object.fromEntries(value as Iterable<[string, unknown]>) : value;
}
