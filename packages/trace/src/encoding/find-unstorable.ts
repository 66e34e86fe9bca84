import { BUILT_IN_ERRORS } from './decode-value.js';
import { MAX_DEPTH } from './encode-value.js';
import { BINARY_TYPES, childPath } from './stored.js';

/** A part of a value that `decodeValue` would not give back as it is. */
export interface Unstorable {
  /** Such as `$.rows[0].price`. */
  readonly path: string;
  /** Such as `a Decimal`. */
  readonly what: string;
}

/** By name, so that values from another realm are known too. */
const EXACT_CLASSES: ReadonlySet<string> = /* @__PURE__ */ new Set([
  ...['Object', 'Array', 'Date', 'URL', 'RegExp', 'Set', 'Map', 'Headers', 'URLSearchParams'],
  ...['ArrayBuffer', 'Buffer', 'Error', ...Object.keys(BINARY_TYPES)],
  ...BUILT_IN_ERRORS.map(({ name }) => name),
]);

/** The first function, symbol, cycle or instance of another class in a value. */
export function findUnstorable(root: unknown): Unstorable | undefined {
  const ancestors = new Set<object>();
  const checked = new Set<object>();

  /** Builds the path on the way out, since most values need none. */
  function find(value: unknown): Unstorable | undefined {
    if (typeof value === 'function' || typeof value === 'symbol') return here(`a ${typeof value}`);
    if (typeof value !== 'object' || value === null || checked.has(value)) return undefined;
    if (ancestors.has(value)) return here('a circular reference');
    if (ancestors.size >= MAX_DEPTH) return here(`more than ${MAX_DEPTH} levels deep`);
    const type = classOf(value);
    if (!EXACT_CLASSES.has(type)) return here(`an instance of ${type || 'a class'}`);
    if (Symbol.asyncIterator in value) return here('a stream');
    if (Array.isArray(value) && Object.keys(value).length > value.length)
      return here('an array with named properties');
    ancestors.add(value);
    for (const [key, member] of membersOf(value, type)) {
      const found = find(member);
      if (found) return { ...found, path: childPath('', key) + found.path };
    }
    ancestors.delete(value);
    checked.add(value);
    return undefined;
  }

  const found = find(root);
  return found && { ...found, path: `$${found.path}` };
}

function here(what: string): Unstorable {
  return { path: '', what };
}

function classOf(value: object): string {
  const prototype: { readonly constructor?: { readonly name: string } } | null =
    Object.getPrototypeOf(value);
  if (!prototype) return 'Object';
  // Without one of its own, the value inherits fields from another, which would be lost.
  return (Object.hasOwn(prototype, 'constructor') && prototype.constructor?.name) || '';
}

function membersOf(value: object, type: string): Iterable<readonly [string | number, unknown]> {
  if (Array.isArray(value)) return value.entries();
  if (type === 'Set' || type === 'Map') return [...(value as Iterable<unknown>)].entries();
  return type === 'Object' || type.endsWith('Error') ? Object.entries(value) : [];
}
