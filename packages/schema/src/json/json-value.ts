/** Whether two JSON values are equal. The order of keys does not count. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]))
  );
}

/** An object or an array. */
export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** The name that JSON Schema has for a value's type. What JSON cannot hold gets its own name. */
export function jsonTypeOf(value: unknown): string {
  if (value === null || (typeof value === 'number' && !Number.isFinite(value))) {
    return String(value);
  }
  return Array.isArray(value) ? 'array' : typeof value;
}
