// A part of a store says for itself that it limits its own requests, since users mix the parts of
// several stores. The mark is not enumerable, so a copy with other verbs does not inherit it.

/** Registered, so that the ESM and CommonJS builds agree on it. */
const OWN_TIMEOUT = /* @__PURE__ */ Symbol.for('agentrig.own-timeout.v1');

export function withOwnTimeout<Part extends object>(part: Part): Part {
  return Object.defineProperty(part, OWN_TIMEOUT, { value: true });
}

export function hasOwnTimeout(part: object): boolean {
  return Object.hasOwn(part, OWN_TIMEOUT);
}
