import { invalidArgument, mustBe } from '@agentrig/internal/invalid-argument';
import { isRecord } from '@agentrig/internal/is-record';

/** Refuses a misspelt option, since ignoring `budgetUSD` would leave spending without a limit. */
export function checkOptionNames(owner: string, options: unknown, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe('options', 'an object', options);
  for (const name in options) {
    if (names.includes(name)) continue;
    throw invalidArgument(`${owner} has no option "${name}". It takes ${names.join(', ')}.`);
  }
}
