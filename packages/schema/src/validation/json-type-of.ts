/** The name that JSON Schema has for a value's type. What JSON cannot hold gets its own name. */
export function jsonTypeOf(value: unknown): string {
  if (value === null || (typeof value === 'number' && !Number.isFinite(value))) {
    return String(value);
  }
  return Array.isArray(value) ? 'array' : typeof value;
}
