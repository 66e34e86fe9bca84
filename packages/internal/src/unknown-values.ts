// Narrowing values of which nothing is known, such as what was thrown.

/** True for anything whose properties can be read by name: not `null`, and not an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** True for promises of any realm or library. */
export function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as { then?: unknown } | null | undefined)?.then === 'function';
}

/** Reads a property of any value. A throwing getter or a revoked proxy reads as `undefined`. */
export function readProperty(value: unknown, key: PropertyKey): unknown {
  try {
    return (value as Record<PropertyKey, unknown> | null | undefined)?.[key];
  } catch {
    return undefined;
  }
}

/** LangGraph pauses and redirects a graph by throwing. Catching such a throw would break the graph. */
export function isControlFlow(thrown: unknown): boolean {
  return readProperty(thrown, 'is_bubble_up') === true;
}

/** An interrupt comes before a side effect. LangGraph's other control flow may come after it. */
export function isInterrupt(thrown: unknown): boolean {
  const name = readProperty(thrown, 'name');
  return isControlFlow(thrown) && name !== 'ParentCommand' && name !== 'GraphDrained';
}

/** True for anything that can hold properties or be a weak key, arrays and functions included. */
export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}
