const PLAIN_KEY = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** One step of a path. Keys that could be misread, such as `a.b` or `0`, are quoted. */
export function formatStep(key: PropertyKey): string {
  if (typeof key !== 'string') return `[${String(key)}]`;
  return PLAIN_KEY.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** Reads like `$.line_items[2].amount`. */
export function formatPath(keys: readonly PropertyKey[]): string {
  return `$${keys.map(formatStep).join('')}`;
}
