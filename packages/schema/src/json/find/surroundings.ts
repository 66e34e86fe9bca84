import { isContainer } from '../json-value.js';
import { matchAt } from '../scan/cursor.js';
import type { Scanned } from '../scan/scanner.js';

/** The start of a line, or the end of a label, a fence or a tag. */
const LEADS_IN = /(?<=(?:^|[\n\r:：>`]|[`~]{3}\w{0,20})[\s*\p{Cf}]{0,99})/uy;
const LEADS_OUT = /[ \t*\p{Cf}]{0,99}(?:[`<]|~~~|\/[/*]|[.;]?[ \t]{0,99}(?:[\r\n]|$))/uy;
const AFTER_KEY = /* @__PURE__ */ afterKeyPattern();
const AFTER_COMMA = /(?<=,\s{0,99})/y;
const AFTER_CITING =
  /(?<=\b(?:per|(?<!\b(?:I|we|can) )see|based on|according to) (?:\[[\d, ]{1,30}\],? ?(?:and )?){0,9})/iy;
const GOES_ON = /* @__PURE__ */ goesOnPattern();

export function startsLine(text: string, start: number): boolean {
  return matchAt(/(?<=(?:^|\n)[ \t]{0,99})/y, text, start) !== undefined;
}

/** Whether the span is presented on its own, and not as a word in a sentence. */
export function isSetApart(text: string, start: number, end: number): boolean {
  return (
    matchAt(LEADS_OUT, text, end) !== undefined && matchAt(LEADS_IN, text, start) !== undefined
  );
}

export function isAfterComma(text: string, start: number): boolean {
  return matchAt(AFTER_COMMA, text, start) !== undefined;
}

/** Brackets that prose uses for its own ends: `[1]`, `see [2, 3]`, `[ ]`, `{}`, `row["id"]`, `[2](link)`. */
export function isIncidental(text: string, { value, start, end }: Scanned): boolean {
  if (!isContainer(value) || isSetApart(text, start, end)) return false;
  if (!Array.isArray(value)) return Object.keys(value).length === 0;
  if (value.length === 0 || (value.length === 1 && Number.isInteger(value[0]))) return true;
  if (value.every(Number.isInteger) && matchAt(AFTER_CITING, text, start) !== undefined)
    return true;
  return text.charAt(end) === '(' || (value.length === 1 && /[\w\])]/.test(text.charAt(start - 1)));
}

/** Whether the text around a value shows it to be a part of a larger, broken one. */
export function isFragment(text: string, { start, end }: Scanned): boolean {
  const next = text.charAt(end);
  if (next === '"' && text.charAt(start - 1) !== '"') return true;
  if (matchAt(AFTER_KEY, text, start) !== undefined) return true;
  if (isAfterComma(text, start) && matchAt(/\s{0,99}[\]}]/y, text, end)) return true;
  return matchAt(GOES_ON, text, end) !== undefined;
}

function keyPattern(): string {
  return String.raw`(?:"[^"\n]{0,100}"|'[^'\n]{0,100}')[ \t]{0,9}:`;
}

function afterKeyPattern(): RegExp {
  return new RegExp(String.raw`(?<=(?:^|[\n,])[ \t]{0,99}${keyPattern()}\s{0,99})`, 'y');
}

function goesOnPattern(): RegExp {
  const key = keyPattern();
  const value = String.raw`\s{0,99}(?:["'[{\d-]|(?:true|false|null)\b)`;
  return new RegExp(
    [
      String.raw`[\s\]}]{0,99},(?:${value}|\s{0,99}\w{1,60}:${value})`,
      String.raw`[ \t\]}]{0,99}(?:\r?\n[ \t]{0,99})?${key}${value}`,
      // The end of a list that has lost its beginning.
      String.raw`\s{0,99}\]`,
      // The bracket that seemed to end the value stood inside a string.
      String.raw`(?<=["'][ \]}]{1,9})[^\n{[]{0,500}"\s{0,9}(?:[\]}]|,\s{0,99}${key})`,
    ].join('|'),
    'y',
  );
}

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

/** Named one by one, since a fence with an unknown label may well hold the answer. */
const LANGUAGE =
  /(?:py(?:thon\d?)?|[jt]sx?|(?:java|type)script|(?:ba|z)?sh|(?:power)?shell|jq|sql|graphql|ruby|rb|php|perl|lua|r|go|rust|java|kotlin|scala|swift|dart|elixir|c|cpp|c\+\+|cs|csharp|css|html|hcl)(?=\s)/iy;
/** A search also ends where the next would begin, so that no text is searched twice. */
const NEXT_FENCE = /* @__PURE__ */ nextFencePattern();
const BARE = /`*[ \t]*(?:[\r\n]|$)/y;
const AFTER_JSON_FENCE = /(?<=```json[^\n`]{0,80}\s{1,99})/iy;
const AFTER_ASSIGNMENT = /(?<=(?:\n|=|\breturn)[ \t]{0,99})/y;

/** Where a program ends, if the fence whose label is at `label` holds one and is closed. */
export function endOfProgram(text: string, label: number): number | undefined {
  if (!matchAt(LANGUAGE, text, label)) return undefined;
  NEXT_FENCE.lastIndex = label;
  if (!NEXT_FENCE.test(text)) return undefined;
  return matchAt(BARE, text, NEXT_FENCE.lastIndex) === undefined ? undefined : NEXT_FENCE.lastIndex;
}

export function opensJsonFence(text: string, start: number): boolean {
  return matchAt(AFTER_JSON_FENCE, text, start) !== undefined;
}

/** Whether a program states the value at `start`, and does not just pass it to something. */
export function isStated(text: string, start: number): boolean {
  return matchAt(AFTER_ASSIGNMENT, text, start) !== undefined;
}

function nextFencePattern(): RegExp {
  return new RegExp(`\\n[ \\t]{0,99}\`\`\`|\`\`\`(?=${LANGUAGE.source})`, 'gi');
}
