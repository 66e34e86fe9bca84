import type { GateStore } from '@agentrig/gate';

/** Receives a verb's name, such as `once.claim`, and the function that carries it out. */
type AroundVerb = (verb: string, carryOut: () => unknown) => unknown;

/** A store that sends each verb of `store` through `around`. */
export function wrapVerbs(store: GateStore, around: AroundVerb): GateStore {
  function wrap<Name extends 'circuits' | 'repeats' | 'once'>(name: Name): GateStore[Name] {
    const part: object = store[name];
    const prototype = Object.getPrototypeOf(part);
    const inherited =
      prototype === Object.prototype ? {} : Object.getOwnPropertyDescriptors(prototype);
    const methods = Object.entries(inherited).map(([verb, { value }]) => [verb, value]);
    const verbs = [...methods, ...Object.entries(part)].map(([verb, method]) => [
      verb,
      (...given: unknown[]) => around(`${name}.${verb}`, () => method.apply(part, given)),
    ]);
    return Object.fromEntries(verbs);
  }
  return { circuits: wrap('circuits'), repeats: wrap('repeats'), once: wrap('once') };
}
