import { isRecord } from '@agentrig/internal/unknown-values';

/** Part of a provider's JSON. Any field may be missing, `null` or of another type. */
export type Fields = Record<string, unknown>;

export function asFields(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asList(value: unknown): Fields[] {
  return asArray(value).filter(isRecord);
}

/** The first item of a list, such as the first choice. */
export function firstOf(list: unknown): Fields {
  return asFields(asArray(list)[0]);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function joinField(items: readonly Fields[], key: string): string {
  return items.map((item) => asText(item[key])).join('');
}

export function ofType(items: unknown, type: string): Fields[] {
  return asList(items).filter((item) => item.type === type);
}

/** Drops `null` and `undefined`, so that spreading the rest erases nothing. */
export function present(value: unknown): Fields {
  return Object.fromEntries(Object.entries(asFields(value)).filter(([, field]) => field != null));
}

export function dropTrailing(items: Fields[], isDropped: (item: Fields) => unknown): Fields[] {
  return items.slice(0, items.findLastIndex((item) => !isDropped(item)) + 1);
}

/** `undefined` when the text is not JSON. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
