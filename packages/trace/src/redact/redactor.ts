import { mustBe } from '@agentrig/internal/invalid-argument';
import { memoize } from '../memoize.js';
import { secretShapes } from './secret-shapes.js';

export const REDACTED = '[REDACTED]';

/**
 * `true` hides well-known secrets and `false` hides nothing. A list hides more: a string names a
 * key, in any case and with any separators, and a regular expression matches text.
 */
export type TraceRedaction = boolean | readonly (string | RegExp)[];

export interface Redactor {
  readonly isOn: boolean;
  /** Whether a value is a secret because of the key that it stands under. */
  hides(key: string, value: unknown): boolean;
  text(text: string): string;
}

const SECRET_ENDING =
  /(?:passw(?:or)?ds?|passphrase|secrets?|(?:api|access|private|secret|signing|subscription|account|encryption)keys?|authorization|cookies?|credentials?|connectionstring|amzsignature)$|^(?:auth|pwd|jwt)$/;
const TOKEN_ENDING = /(?<!page|next|continuation|first|per|stop|[be]os)token$/;

/** A key, what separates it from its value, and the quote that opens the value. */
const ASSIGNMENT = /(?<![\w-])([\w-]{2,64})\\*["']? {0,3}([:=]) {0,3}(\\*["'])?/g;
const BARE_VALUE = /^(?:(?:Basic|Bearer|Token) )?[^\s"'\\&,;<>(){}[\]]+/;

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
  const hides = keyTest(redaction.filter((rule) => typeof rule === 'string'));
  const shapes = secretShapes();
  const patterns = redaction
    .filter((rule) => rule instanceof RegExp)
    .map((rule) => new RegExp(rule, `${rule.flags.replace(/[gy]/g, '')}g`));
  return {
    isOn: true,
    hides,
    text(text) {
      let safe = text.length < 8 ? text : text.replace(shapes, `$1$2${REDACTED}`);
      if (/[:=]/.test(safe)) safe = hideAssignments(safe, hides);
      for (const pattern of patterns) safe = safe.replace(pattern, (found) => found && REDACTED);
      return safe;
    },
  };
}

function isRule(rule: unknown): boolean {
  return typeof rule === 'string' || rule instanceof RegExp;
}

function keyTest(ownKeys: readonly string[]): Redactor['hides'] {
  const fold = (key: string): string => key.toLowerCase().replace(/[\s._-]/g, '');
  const own = new Set(ownKeys.map(fold));
  const kindOf = memoize((key) => {
    const folded = fold(key);
    if (own.has(folded) || SECRET_ENDING.test(folded)) return 'secret';
    return TOKEN_ENDING.test(folded) ? 'token' : 'plain';
  });
  return (key, value) => {
    const kind = kindOf(key);
    if (kind === 'plain' || value == null || value === '' || typeof value === 'boolean')
      return false;
    return kind === 'secret' || typeof value !== 'number';
  };
}

/** Secret keys also turn up inside text: JSON arguments, query strings, dumped headers. */
function hideAssignments(text: string, hides: Redactor['hides']): string {
  let safe = '';
  let copied = 0;
  for (const { 0: lead, 1: key = '', 2: separator, 3: quote, index } of text.matchAll(ASSIGNMENT)) {
    if (index < copied || !hides(key, lead)) continue;
    const start = index + lead.length;
    const rest = text.slice(start);
    const length = quote ? quotedLength(rest, quote) : bareLength(rest, lead, separator);
    if (length === 0) continue;
    safe += text.slice(copied, start) + REDACTED;
    copied = start + length;
  }
  return safe + text.slice(copied);
}

function quotedLength(rest: string, quote: string): number {
  let end = 0;
  while (end < rest.length && !rest.startsWith(quote, end)) end += rest[end] === '\\' ? 2 : 1;
  return end;
}

function bareLength(rest: string, lead: string, separator: string | undefined): number {
  const [value = ''] = BARE_VALUE.exec(rest) ?? [];
  // Replacing a number or `null` would break JSON text, and a plain word after a colon is prose.
  const isHarmless = separator === ':' && (/["']/.test(lead) || /^[a-z]{0,15}[.!?]?$/i.test(value));
  return isHarmless ? 0 : value.length;
}
