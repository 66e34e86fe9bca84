import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { NameRule } from '../wire-format.js';

export const PLAIN_NAMES: NameRule = {
  pattern: /^[\w-]{1,64}$/,
  description: '1 to 64 letters, digits, "_" or "-"',
};

export function checkName(subject: string, name: unknown, rule: NameRule | undefined): void {
  if (typeof name === 'string' && (rule?.pattern.test(name) ?? name !== '')) return;
  throw mustBe(subject, rule?.description ?? 'a string that is not empty', name);
}

/** For limits on a request as a whole, which no one tool is to blame for. */
export function checkRequestLimit(what: string, actual: number, limit: number): void {
  if (actual <= limit) return;
  throw invalidArgument(
    `The provider takes ${limit} ${what} in one request, got ${actual}. Send fewer.`,
  );
}
