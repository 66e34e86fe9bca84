import { invalidArgument, mustBe } from '@agentrig/internal/invalid-argument';
import { isRecord } from '@agentrig/internal/is-record';

/** Refuses a misspelt option, since ignoring `budgetUSD` would leave spending without a limit. */
export function checkOptionNames(owner: string, options: unknown, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe(`The options of ${owner}`, 'an object', options);
  const stray = Object.keys(options).find((name) => !names.includes(name));
  if (stray === undefined) return;
  throw invalidArgument(`${owner} has no option "${stray}". It takes ${names.join(', ')}.`);
}
