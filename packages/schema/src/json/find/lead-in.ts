/** What the words just before a value say that it is. */
export type Role = 'example' | 'answer' | undefined;

const MAX_LEAD = 100;
const FENCE = /[`~]{3,}\w*\s*$/;
const EXAMPLE = /\b(?:example|sample|template)\b/i;
const ANSWER = /\b(?:answer|result|mine|actual|filled)\b[^.:]*:\W*$/i;
/** Words that put a value forward as one of several. */
const OFFER = /\b(?:or|if|(?:an)?other|alternat\w+|second|possible|maybe)\b/i;
const DENIAL = /\b(?:not|wrong|incorrect)\b/i;
const IN_COMMENT = /^\s*(?:\/\/|\/\*(?!.*\*\/))/;
const CITES = /\b(?:per|see|(?:foot)?note|sources?|ref(?:erence)?s?|according to)\W*$/i;

/** The text before the value at `start`, back to the one that ended at `from`. */
export function leadIn(text: string, from: number, start: number): string {
  return text.slice(Math.max(from, start - MAX_LEAD), start);
}

function lastLine(text: string): string {
  return text.slice(text.lastIndexOf('\n') + 1);
}

export function roleOf(lead: string): Role {
  const line = lastLine(lead.replace(FENCE, '').trimEnd());
  if (EXAMPLE.test(line)) return 'example';
  return ANSWER.test(line) && !OFFER.test(line) && !DENIAL.test(line) ? 'answer' : undefined;
}

/** Whether the value is commented out, or is a citation such as `see [2]`. */
export function isAside(lead: string, source: string): boolean {
  const line = lastLine(lead);
  if (IN_COMMENT.test(line)) return !OFFER.test(line);
  return CITES.test(line) && /^\[\d+\]$/.test(source);
}
