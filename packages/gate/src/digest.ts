/** A 32-bit multiplicative hash. Redis's keys depend on it, so it must never change. */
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
