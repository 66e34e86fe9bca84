type Container = Record<string, unknown> | unknown[];

/**
 * Copies plain objects and arrays at any depth, and keeps every other value as it is. Never throws.
 * `structuredClone` would refuse a function, and strip an instance of its class.
 */
export function copyPlainData(root: unknown): unknown {
  if (typeof root !== 'object') return root;
  const copies = new Map<object, Container>();

  function copyOf(value: object): object {
    const copy = copies.get(value) ?? shallowCopy(value);
    if (copy) copies.set(value, copy);
    return copy ?? value;
  }

  const result = root && copyOf(root);
  // This also visits the copies that it adds, so no depth of nesting can overflow the stack.
  for (const copy of copies.values()) {
    const fields = copy as Record<string, unknown>;
    for (const key of Object.keys(fields)) {
      const field = fields[key];
      if (typeof field === 'object' && field !== null) fields[key] = copyOf(field);
    }
  }
  return result;
}

/** Gives `undefined` for an instance of a class, and for an object that throws when it is read. */
function shallowCopy(value: object): Container | undefined {
  try {
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Object.prototype) return { ...value };
    if (Array.isArray(value)) return value.slice();
    // Each realm, such as a Jest test's, has an `Object.prototype` of its own.
    const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
    return isPlain ? Object.setPrototypeOf({ ...value }, prototype as object | null) : undefined;
  } catch {
    return undefined;
  }
}
