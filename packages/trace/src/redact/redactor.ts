import { mustBe } from '@agentrig/internal/arguments';
import { REDACTED } from '../format.js';
import { hideAssignments } from './hide-assignments.js';
import { type KeyTest, secretKeyTest } from './secret-keys.js';
import { LEAD_IN, secretShapes } from './secret-shapes.js';

/**
 * `true` hides well-known secrets and `false` hides nothing. A list hides more: a string names a
 * key, in any case and with any separators, and a regular expression matches text.
 */
export type TraceRedaction = boolean | readonly (string | RegExp)[];

export interface Redactor {
  readonly isOn: boolean;
  readonly hides: KeyTest;
  text(text: string): string;
}

/** No secret that lacks a `:` or an `=` is shorter, and most names and values are. */
const SHORTEST_SHAPE = 'Bearer 123456'.length;
const SEPARATOR = /[:=]/;

let standard: Redactor | undefined;

export function createRedactor(redaction: TraceRedaction = true): Redactor {
  if (redaction === false) return { isOn: false, hides: () => false, text: (text) => text };
  if (redaction === true) {
    standard ??= createRedactor([]);
    return standard;
  }
  if (!Array.isArray(redaction) || !redaction.every(isRule)) {
    throw mustBe('redact', 'a boolean, or a list of key names and regular expressions', redaction);
  }
  const hides = secretKeyTest(redaction.filter((rule) => typeof rule === 'string'));
  const shapes = secretShapes();
  const patterns = redaction
    .filter((rule) => rule instanceof RegExp)
    .map((rule) => new RegExp(rule, `${rule.flags.replace(/[gy]/g, '')}g`));
  return {
    isOn: true,
    hides,
    text(text) {
      const hasSeparator = SEPARATOR.test(text);
      let safe = text;
      if (hasSeparator || text.length >= SHORTEST_SHAPE)
        safe = safe.replace(shapes, LEAD_IN + REDACTED);
      if (hasSeparator) safe = hideAssignments(safe, hides);
      for (const pattern of patterns) safe = safe.replace(pattern, (found) => found && REDACTED);
      return safe;
    },
  };
}

function isRule(rule: unknown): boolean {
  return typeof rule === 'string' || rule instanceof RegExp;
}
