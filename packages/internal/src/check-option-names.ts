import { invalidArgument, mustBe } from './invalid-argument.js';
import { isRecord } from './is-record.js';

/** Refuses a misspelt option, since ignoring it would silently leave a limit or a guard off. */
export function checkOptionNames(owner: string, options: unknown, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe('options', 'an object', options);
  for (const name in options) {
    if (names.includes(name)) continue;
    throw invalidArgument(`${owner} has no option "${name}". It takes ${names.join(', ')}.`);
  }
}
