import { readProperty } from './unknown-values.js';

/** Readable text for any thrown value. Never throws, and never gives `[object Object]`. */
export function describeThrown(thrown: unknown): string {
  const message = readProperty(thrown, 'message');
  if (typeof message === 'string' && message !== '') return message;
  try {
    if (typeof thrown !== 'object' || thrown === null) return String(thrown) || 'an empty string';
    if (thrown instanceof AggregateError && thrown.errors.length > 0) {
      return thrown.errors.map(describeThrown).join('; ');
    }
    if (thrown instanceof Error) return String(readProperty(thrown, 'code') ?? thrown.name);
    return JSON.stringify(thrown, withoutStacks) ?? 'an object with no message';
  } catch {
    return 'an object with no message';
  }
}

function withoutStacks(key: string, value: unknown): unknown {
  if (key === 'stack') return undefined;
  if (value instanceof Error) return value.message;
  return typeof value === 'bigint' ? String(value) : value;
}
