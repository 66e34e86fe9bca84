import { isRecord } from '@agentrig/internal/unknown-values';
import { asFields, asList, type Fields } from '../fields.js';

/** The fields that arrive in pieces. Any other string is whole, and may be repeated. */
const PIECEWISE =
  /^(content|response|refusal|reasoning(_content|_text)?|text|thinking|summary|arguments|input|data|transcript)$/;

/**
 * Adds a delta to what has arrived so far, vendors' own fields included, since some must be echoed.
 * `target` and all inside it are ours to change. Nothing of `delta` is kept by reference.
 */
export function mergeDelta(target: Fields, delta: Fields): Fields {
  for (const [key, value] of Object.entries(delta)) {
    if (value == null || key === '__proto__') continue;
    target[key] = merged(Object.hasOwn(target, key) ? target[key] : undefined, value, key);
  }
  return target;
}

function merged(earlier: unknown, value: unknown, key: string): unknown {
  // Arguments that come as an object are whole, and their nulls are values.
  if (key === 'arguments' && typeof value !== 'string') return structuredClone(value);
  if (isRecord(value)) return mergeDelta(asFields(earlier), value);
  // Mistral switches between a string and a list of parts within one answer.
  if (Array.isArray(value) || Array.isArray(earlier))
    return appendParts(toParts(earlier), toParts(value));
  if (typeof value !== 'string' || typeof earlier !== 'string') return value;
  return PIECEWISE.test(key) ? earlier + value : earlier || value;
}

function toParts(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value ? [{ type: 'text', text: value }] : [];
}

function appendParts(parts: unknown[], added: unknown[]): unknown[] {
  for (const part of added) {
    const [last] = asList(parts.slice(-1));
    if (last && isRecord(part) && continues(last, part)) mergeDelta(last, part);
    else parts.push(structuredClone(part));
  }
  return parts;
}

/** Mistral's parts and OpenRouter's `reasoning_details` come in pieces. A signature closes one. */
function continues(last: Fields, part: Fields): boolean {
  const isProse = /^(text|thinking|reasoning\.(text|summary))$/.test(String(part.type));
  return isProse && last.type === part.type && last.index === part.index && !last.signature;
}

/** Parts of a response by their index, since a stream may begin them in any order. */
export function inOrder<Part>(parts: ReadonlyMap<number, Part>): Part[] {
  return [...parts].sort(([a], [b]) => a - b).map(([, part]) => part);
}
