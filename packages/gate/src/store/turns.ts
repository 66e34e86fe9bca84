import type { Turns } from '@agentrig/internal/turns';

/** Registered, so that the ESM and CommonJS builds agree on it. */
const TURNS = /* @__PURE__ */ Symbol.for('agentrig.turns.v1');

/** The mark is not enumerable, so a copy of the part with other verbs does not inherit it. */
export function withTurns(part: object, turns: Turns): void {
  Object.defineProperty(part, TURNS, { value: turns });
}

export function turnsOf(part: object): Turns | undefined {
  return Object.getOwnPropertyDescriptor(part, TURNS)?.value;
}
