import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { REDACTED } from './format.js';
import { memoize } from './memoize.js';
import { hidePrivateKeys } from './private-keys.js';
import type { Recording } from './replay/recording.js';

/**
 * What a trace hides. `true` hides well-known secrets, and `false` hides nothing. A list hides
 * more: a string names a key, in any case and with any separators, and a regular expression matches
 * text. What `standIns` returns, alone or in the list, also replaces personal data.
 *
 * Secrets are also found in JSON text, query strings, lists of headers and across a recorded
 * stream's chunks. A secret of unknown shape under a harmless key, or in binary data, is missed.
 */
export type TraceRedaction = boolean | StandIns | readonly (string | RegExp | StandIns)[];

/** The number is the version of `Redactor`, which another installed release may be handed. */
export const WITH_STAND_INS: unique symbol = /* @__PURE__ */ Symbol.for('agentrig.stand-ins.v1');

/** What `standIns` returns, for the `redact` option of a rig, a tracer or a replay. */
export interface StandIns {
  /** For agentrig's own use. */
  readonly [WITH_STAND_INS]: unknown;
}

/** Extends a redactor. For a replay, it is given the recording. */
export type WithStandIns = (secrets: Redactor, recording?: Recording) => Redactor;

/** Whether a value is a secret because of the key that it stands under. */
type KeyTest = (key: string, value: unknown) => boolean;

/** Finds secrets in two ways: by the key that a value is under, and by patterns in a text. */
export interface Redactor {
  readonly isOn: boolean;
  readonly hides: KeyTest;
  text(text: string): string;
  /** Set if `text` also replaces personal data. */
  readonly standIns?: StandInRedactor | undefined;
}

/** What replacing personal data takes besides `text`. */
export interface StandInRedactor {
  /** What a recording says of its stand-ins, to tell a replay that has another key. */
  readonly keyCheck: string;
  /** The same redactor without stand-ins. */
  readonly secrets: Redactor;
  /**
   * The safe form of a number, or of a value that its key gives away, as `phone` does. It is
   * `undefined` for a value that needs no more than `text`.
   */
  field(key: string, value: unknown): string | number | (string | number)[] | undefined;
  /** For a text that arrives in pieces, and whose secrets are hidden. */
  openLane(): Lane;
}

/** Changes a text that arrives in pieces. */
export interface Lane {
  /** Calls `settle` once, in the order of the pieces, with what may be stored for this one. */
  push(text: string, settle: (safe: string) => void): void;
  /** Settles every piece that is waiting. */
  end(): void;
}

/** No secret that lacks a `:` or an `=` is shorter, and most names and values are. */
const SHORTEST_SHAPE = 'Bearer 123456'.length;
const SEPARATOR = /[:=]/;

let standard: Redactor | undefined;

/** `recording` is the one to be replayed, if the redactor is for that. */
export function createRedactor(redaction: TraceRedaction = true, recording?: Recording): Redactor {
  if (redaction === false) return { isOn: false, hides: () => false, text: (text) => text };
  if (redaction === true) {
    standard ??= createRedactor([]);
    return standard;
  }
  const rules = isStandIns(redaction) ? [redaction] : redaction;
  if (!Array.isArray(rules) || !rules.every(isRule)) {
    throw mustBe('redact', 'a boolean, or a list of key names and regular expressions', redaction);
  }
  const [standIns, second] = rules.filter(isStandIns);
  if (second) throw invalidArgument('redact takes one standIns(). Give it all of the patterns.');
  const secrets = secretRedactor(rules);
  return standIns ? (standIns[WITH_STAND_INS] as WithStandIns)(secrets, recording) : secrets;
}

function secretRedactor(rules: readonly unknown[]): Redactor {
  const hides = secretKeyTest(rules.filter((rule) => typeof rule === 'string'));
  const shapes = secretShapes();
  const patterns = rules
    .filter((rule) => rule instanceof RegExp)
    .map((rule) => new RegExp(rule, `${rule.flags.replace(/[gy]/g, '')}g`));
  return {
    isOn: true,
    hides,
    text(text) {
      const hasSeparator = SEPARATOR.test(text);
      let safe = text;
      if (hasSeparator || text.length >= SHORTEST_SHAPE)
        safe = hidePrivateKeys(safe).replace(shapes, LEAD_IN + REDACTED);
      if (hasSeparator) safe = hideAssignments(safe, hides);
      for (const pattern of patterns) safe = safe.replace(pattern, (found) => found && REDACTED);
      return safe;
    },
  };
}

function isRule(rule: unknown): boolean {
  return typeof rule === 'string' || rule instanceof RegExp || isStandIns(rule);
}

function isStandIns(rule: unknown): rule is StandIns {
  return typeof rule === 'object' && rule !== null && WITH_STAND_INS in rule;
}

const SECRET_ENDING =
  /(?:passw(?:or)?d(?:s|hash)?|passphrase|secrets?|(?:api|access|private|secret|signing|subscription|account|encryption|master|openai|anthropic)keys?|(?:access|refresh|auth)tokens|authorization|authheader|cookies?|credentials?|connectionstring|amzsignature)$|^(?:auth|bearer|dbpass|pwd|jwt)$/;
const TOKEN_ENDING = /(?<!page|next|continuation|first|per|stop|[be]os)token$/;

function secretKeyTest(ownKeys: readonly string[]): KeyTest {
  const own = new Set(ownKeys.map(fold));
  const kindOf = memoize((key) => {
    const folded = fold(key);
    if (own.has(folded) || SECRET_ENDING.test(folded)) return 'secret';
    return TOKEN_ENDING.test(folded) ? 'token' : 'plain';
  });
  return (key, value) => {
    const kind = kindOf(key);
    if (kind === 'plain' || value == null || value === '') return false;
    // A number under a name like `max_token` is a count.
    return typeof value !== 'boolean' && (kind === 'secret' || typeof value !== 'number');
  };
}

/**
 * The header name before an item, in a pair such as `['x-api-key', key]` or in Node's flat
 * `rawHeaders`. Other names do not count, since a list of fields may well include `password`.
 */
export function headerBefore(items: readonly unknown[], index: number): string {
  const name = index % 2 === 1 && items[index - 1];
  const isHeader = typeof name === 'string' && /^(?:authorization|cookie|\w+-[\w-]+)$/i.test(name);
  return isHeader ? name : '';
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[\s._-]/g, '');
}

// Every pattern here must take linear time on any text. They say `x{16}x*` and not `x{16,}`, since
// V8 spends stack on each turn of a counted loop, and throws when a word has millions of letters.

/** Credentials that are recognized by their prefix, anywhere in a text. */
const PREFIXED = [
  /(?:sk|csk|xai|pplx|nvapi|tvly|glpat|xox[abeprs])-(?=[a-z-]{0,20}(?:[A-Z\d_]|[a-z]{16}))[\w-]{16}[\w-]*/,
  /(?:gsk|hf|fw|r8|npm|gh[oprsu]|whsec|[sr]k_(?:live|test))_[A-Za-z\d]{16}[A-Za-z\d]*/,
  /(?:github_pat|lsv2|pcsk)_\w{20}\w*/,
  /AIza[\w-]{30,40}(?![\w+/-])/,
  /A[KS]IA[A-Z\d]{16}(?![\w+/])/,
  /(?:ABSKQmVk|bedrock-api-key-)[\w+/=]{20}[\w+/=]*/,
  /(?:ya29|SG)\.[\w-]{20}[\w.-]*/,
  // Tried once for each word. A JWT that is joined to a prefix still loses its last two parts.
  /(?<![_-])eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*(?:\.[\w-]*)?/,
];

/** The start of a word, also after an escape such as `\n` in JSON text or `%20` in a URL. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))/;

/** Credentials that are recognized by the words before them. The group is the lead-in, which stays. */
const INTRODUCED = [
  /([Bb]earer |BEARER )(?=[\w.~+/-]{0,15}\d|[\w.~+/-]{16})[\w.~+/-]{6}[\w.~+/-]*=*/,
  /(:\/\/[^\s:/@"]*:)(?!\d+[?#])[^\s/"]{1,256}(?=@)/,
  /([?&](?:key|sig)=|(?:API|[Aa]pi) key(?: provided)?:? ["']?)(?=[\w%-]{0,19}\d)[\w%-]{20}[\w%-]*/,
  /([Cc]ookie: )[\w.-]+=[^\r\n"'\\]*/,
];

/** What to put before the mask in place of a match. A group that took no part is empty. */
const LEAD_IN = '$1$2$3$4';

function secretShapes(): RegExp {
  const anyOf = (patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');
  const prefixed = `${WORD_START.source}(?:${anyOf(PREFIXED)})`;
  return new RegExp(`${anyOf(INTRODUCED)}|${prefixed}`, 'g');
}

/**
 * A separator, the key before it with the quote that closes that, and the quote that opens the
 * value. It starts at the separator, since a search that tries every word is several times slower.
 */
const ASSIGNMENT = /([:=])(?<=(?<![\w-])(([\w-]{2,64})(\\*["'])? {0,3})[:=]) {0,3}(\\*["'])?/g;
const BARE_VALUE = /^(?:(?:Basic|Bearer|Token) )?[^\s"'\\&,;<>(){}[\]]+/;
const NUMBER = /^-?\d[\d.]*$/;
const PLAIN_WORD = /^[a-z]{0,15}[.!?]?$/i;
/** Parsers report `Unexpected token: …`, which holds no secret. */
const SYNTAX_ERROR = /nexpected $/;

/** Secret keys also turn up inside text: JSON arguments, query strings, dumped headers. */
function hideAssignments(text: string, hides: KeyTest): string {
  let safe = '';
  let copied = 0;
  // Unlike `matchAll`, this does not copy the pattern, which a stream would pay for with each chunk.
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const { 0: lead, 1: separator, 2: before = '', 3: key = '', 4: keyQuote, 5: quote } = match;
    const index = match.index - before.length;
    if (index < copied || !hides(key, lead)) continue;
    if (SYNTAX_ERROR.test(text.slice(Math.max(0, index - 10), index))) continue;
    const start = match.index + lead.length;
    const rest = text.slice(start);
    const value = quote ? quotedValue(rest, quote) : (BARE_VALUE.exec(rest)?.[0] ?? '');
    const isBare = !quote && separator === ':';
    const isCount = !quote && NUMBER.test(value) && !hides(key, 0) && (isBare || value.length < 8);
    // After a colon, a plain word is prose, or JSON's `null` or `true`.
    if (value === '' || isCount || (isBare && PLAIN_WORD.test(value))) continue;
    // A number in JSON text becomes a string, so that the text still parses.
    const wrap = (isBare && keyQuote) || '';
    safe += text.slice(copied, start) + wrap + REDACTED + wrap;
    copied = start + value.length;
  }
  return safe + text.slice(copied);
}

function quotedValue(rest: string, quote: string): string {
  let end = 0;
  while (end < rest.length && !rest.startsWith(quote, end)) end += rest[end] === '\\' ? 2 : 1;
  return rest.slice(0, end);
}
