import type { CircuitId, OnceId } from './gate-store.js';

// Ids are written as JSON lists, so that no separator in a tenant or a key can make two collide.
// Redis's keys are made of these texts and hashes, so none of them may ever change.

export function circuitText({ toolName, tenant, scope }: CircuitId): string {
  return JSON.stringify([toolName, tenant, scope]);
}

export function onceText({ toolName, tenant, key }: OnceId): string {
  return JSON.stringify([toolName, tenant, key]);
}

export function parseOnceText(text: string): OnceId {
  const [toolName, tenant, key]: [string, string | null, string] = JSON.parse(text);
  return { toolName, tenant: tenant ?? undefined, key };
}

/** A 32-bit multiplicative hash. */
export function hash(text: string, multiplier = 0x01000193): number {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), multiplier);
    state ^= state >>> 15;
  }
  return state >>> 0;
}

/** A short stand-in for long text. It is not cryptographic, and no `once` key rests on it. */
export function digest(text: string): string {
  return `${hash(text).toString(36)}-${hash(text, 0x5bd1e995).toString(36)}`;
}
