/** Deeper than any real value, and far from the end of the stack. */
const MAX_DEPTH = 1_000;

interface JsonTextOptions {
  /** Writes keys in order, so that equal values give equal text. */
  readonly sortKeys?: boolean;
  /** Stops soon after this many characters. Text longer than this is unfinished JSON. */
  readonly stopAfter?: number;
}

/**
 * JSON text for any value. It never throws, and it keeps what `JSON.stringify` would refuse or
 * empty: BigInt, NaN, Map, Set, Error and cycles.
 */
export function jsonText(root: unknown, options: JsonTextOptions = {}): string {
  const { sortKeys = false, stopAfter = Number.POSITIVE_INFINITY } = options;
  const ancestors: object[] = [];
  let text = '';

  function write(value: unknown): void {
    if (typeof value !== 'object' || value === null) text += primitiveText(value);
    else if (ancestors.includes(value)) text += '"[Circular]"';
    else if (ancestors.length >= MAX_DEPTH) text += '"[Too deep]"';
    else writeObject(value);
  }

  function writeObject(value: object): void {
    const before = text;
    ancestors.push(value);
    try {
      const plain = toPlain(value);
      if (typeof plain !== 'object' || plain === null) write(plain);
      else if (isList(plain)) writeItems(plain);
      else writeFields(plain);
    } catch {
      text = `${before}"[Unreadable]"`;
    }
    ancestors.pop();
  }

  function writeItems(items: Iterable<unknown>): void {
    let separator = '';
    text += '[';
    for (const item of items) {
      if (text.length > stopAfter) return;
      text += separator;
      write(item);
      separator = ',';
    }
    text += ']';
  }

  function writeFields(fields: object): void {
    const keys = Object.keys(fields);
    let separator = '';
    text += '{';
    for (const key of sortKeys ? keys.sort() : keys) {
      if (text.length > stopAfter) return;
      const field = readField(fields, key);
      if (isLeftOut(field)) continue;
      text += `${separator}${JSON.stringify(key)}:`;
      write(field);
      separator = ',';
    }
    text += '}';
  }

  write(root);
  return text;
}

function primitiveText(value: unknown): string {
  if (typeof value === 'bigint') return `"${value}"`;
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  return isLeftOut(value) ? 'null' : JSON.stringify(value);
}

function isLeftOut(value: unknown): boolean {
  return value === undefined || typeof value === 'function' || typeof value === 'symbol';
}

function isList(value: object): value is Iterable<unknown> {
  return (
    Array.isArray(value) ||
    value instanceof Set ||
    value instanceof Map ||
    (ArrayBuffer.isView(value) && Symbol.iterator in value)
  );
}

function toPlain(value: object): unknown {
  // Ahead of `toJSON`, through which some errors give their stack and their request's headers.
  if (value instanceof Error) return { name: value.name, message: value.message };
  if ('toJSON' in value && typeof value.toJSON === 'function') return value.toJSON();
  if (value instanceof Map && [...value.keys()].every((key) => typeof key === 'string')) {
    return Object.fromEntries(value);
  }
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (value instanceof RegExp) return String(value);
  const isBoxed = value instanceof String || value instanceof Number || value instanceof Boolean;
  return isBoxed ? value.valueOf() : value;
}

function readField(fields: object, key: string): unknown {
  try {
    return (fields as Record<string, unknown>)[key];
  } catch {
    return '[Unreadable]';
  }
}

/** JSON text that is the same for equal values, key order aside. Never throws. */
export function canonicalJson(value: unknown): string {
  return jsonText(value, { sortKeys: true });
}
