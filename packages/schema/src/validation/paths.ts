import { readProperty } from '@agentrig/internal/unknown-values';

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

/** Follows a pointer such as `/items/2`. Only the value can tell an index from a key of digits. */
export function followPointer(
  root: unknown,
  pointer: string,
): { keys: (string | number)[]; value: unknown } {
  const keys: (string | number)[] = [];
  let value = root;
  for (const segment of pointer.split('/').slice(1)) {
    const key = segment.replaceAll('~1', '/').replaceAll('~0', '~');
    keys.push(Array.isArray(value) ? Number(key) : key);
    value = readProperty(value, key);
  }
  return { keys, value };
}

/** The pointer to every object inside `root`, in the form that follows `#` in a URI. */
export function pointersOf(root: unknown): Map<unknown, string> {
  const pointers = new Map<unknown, string>([[root, '']]);
  for (const [node, pointer] of pointers) {
    for (const [key, child] of Object.entries(node ?? {})) {
      if (typeof child !== 'object' || child === null) continue;
      const segment = key.replaceAll('~', '~0').replaceAll('/', '~1');
      pointers.set(child, `${pointer}/${encodeURIComponent(segment)}`);
    }
  }
  return pointers;
}
