// What a run returns keeps its class and its methods, whether it is changed in place or copied.

import { readProperty } from '@agentrig/internal/unknown-values';

export function hasMethod(value: object, key: PropertyKey): boolean {
  return typeof readProperty(value, key) === 'function';
}

/** Replaces a member on this one object, without making it enumerable. */
export function override<Value extends object>(
  target: Value,
  key: PropertyKey,
  value: unknown,
): Value {
  return Object.defineProperty(target, key, { value, configurable: true, writable: true });
}

/** Gives a copy the own members of the original that it lacks, or those of them that are named. */
export function copyMembers(
  original: object,
  copy: object,
  keys = Reflect.ownKeys(original),
): void {
  for (const key of keys) {
    const member = Object.getOwnPropertyDescriptor(original, key);
    if (member && !Object.hasOwn(copy, key)) Object.defineProperty(copy, key, member);
  }
}

/** The prototypes of `value`, nearest first. */
export function prototypesOf(value: object): object[] {
  const prototype: object | null = Object.getPrototypeOf(value);
  return prototype ? [prototype, ...prototypesOf(prototype)] : [];
}

/**
 * Makes a copy of the base class an instance of the original's subclass. A private field cannot be
 * copied, so the subclass's own accessors, and on request its methods, act on the original.
 */
export function joinSubclass(original: object, copy: object, forwardsMethods: boolean): void {
  const base: object = Object.getPrototypeOf(copy);
  const prototypes = prototypesOf(original);
  for (const prototype of prototypes.slice(0, prototypes.indexOf(base))) {
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (key in copy) continue;
      const { get, set, value } = member;
      if (get) {
        const accessors = { get: get.bind(original), ...(set && { set: set.bind(original) }) };
        Object.defineProperty(copy, key, { ...member, ...accessors });
      } else if (forwardsMethods && typeof value === 'function') {
        override(copy, key, value.bind(original));
      }
    }
  }
  copyMembers(original, copy);
  Object.setPrototypeOf(copy, Object.getPrototypeOf(original));
}
