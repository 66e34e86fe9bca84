// What the store contracts share. They run under any test runner, so they bring their own assertions.

import { canonicalJson } from './json-text.js';

/** One requirement of a contract, for any test runner: `test(name, run)`. */
// An alias, which a user's declarations can spell out. An interface would have to be exported.
export type ContractCase = {
  /** The requirement, as a sentence. */
  readonly name: string;
  /** Resolves if the store meets the requirement, and otherwise rejects with what went wrong. */
  run(): Promise<void>;
};

/** Throws unless `condition` holds. */
export function assert(condition: unknown, expectation: string): asserts condition {
  if (!condition) throw new Error(`Expected ${expectation}.`);
}

/** Throws unless the values are equal as JSON. Key order and `undefined` fields do not count. */
export function assertEqual(actual: unknown, expected: unknown, subject: string): void {
  const [found, wanted] = [canonicalJson(actual), canonicalJson(expected)];
  assert(found === wanted, `${subject} to be ${wanted}, but got ${found}`);
}
