import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { memoize } from '../memoize.js';
import { type StandIns, WITH_STAND_INS, type WithStandIns } from '../redactor.js';
import type { Recording } from '../replay/recording.js';
import { cardNumbers } from './cards.js';
import { Cipher, VERSION } from './cipher.js';
import { emailStandIn } from './emails.js';
import { NumberFinder } from './number-finder.js';
import { OwnPattern } from './own-pattern.js';
import { phoneNumbers } from './phones.js';
import { recordedTexts } from './recorded-texts.js';
import { type Finders, withStandIns } from './replacer.js';

/** Options of `standIns`. */
export interface StandInOptions {
  /**
   * A random secret of at least 16 characters. Whoever has it can test a guess against a stand-in,
   * so keep it apart from the traces. It may come straight from the environment: a missing one throws.
   */
  readonly key: string | undefined;
  /** What to look for. Default: all three. */
  readonly kinds?: readonly ('email' | 'phone' | 'card')[] | undefined;
  /**
   * Further values to replace, such as customer ids. The stand-in matches the same pattern, unless
   * the pattern allows under 1,000 values or the match has over 64 characters.
   */
  readonly patterns?: readonly RegExp[] | undefined;
}

const KINDS = ['email', 'phone', 'card'] as const;
const SHORTEST_KEY = 16;

/**
 * For `redact`: replaces emails, phone numbers and card numbers in traces and recordings with
 * stand-ins, which are fake values of the same format. A stand-in comes from HMAC-SHA-256 of the
 * value, so one key gives the same stand-in in every process. Secrets are hidden as usual.
 *
 * A replay returns stand-ins. Give it the real values with the same `redact`, or give it the
 * stand-ins. It diverges if the program derives something from a value, such as an email's domain,
 * a card's last four digits, a hash or a sort order. For a request body that is not JSON, add
 * `size` to `ignore`.
 *
 * These are not found:
 * - names, addresses, birth dates and account numbers, and a run's id and file name;
 * - anything in base64, bytes, HTML entities or the `bytes` of `logprobs`;
 * - a value that is spelled out, cut off or joined to a word;
 * - an email with quotes, without a dot in its domain, or in a script other than Latin, Greek or
 *   Cyrillic;
 * - a phone number that has no `+`, leading 0 or North American grouping, unless it directly
 *   follows a word or key such as `phone`;
 * - a card number that fails the Luhn check.
 *
 * Other values of the same shape are replaced too, such as `123-456-7890` or
 * `deploy@build.acme.com`. Two ten-digit phone numbers share a stand-in with odds of 1 in 100
 * million.
 *
 * @example
 * const redact = standIns({ key: process.env.TRACE_KEY, patterns: [/CUST-\d{8}/] });
 * const tracer = new Tracer('runs/ticket-42.jsonl', { redact });
 */
export function standIns(options: StandInOptions): StandIns {
  const finders = findersFor(options);
  const extend: WithStandIns = (secrets, recording) => {
    if (recording) checkKey(recording, finders.keyCheck);
    return withStandIns(secrets, finders, recording && recordedTexts(recording));
  };
  return { [WITH_STAND_INS]: extend };
}

function findersFor(options: StandInOptions): Finders {
  // Unlike the usual messages, these do not quote what they were given, which may be the key.
  if (typeof options === 'string') throw invalidArgument('standIns takes { key }, not a string.');
  checkOptionNames('standIns', options, ['key', 'kinds', 'patterns']);
  const { key, kinds = KINDS, patterns = [] } = options;
  if (typeof key !== 'string' || key.length < SHORTEST_KEY) {
    throw invalidArgument(
      `standIns needs a key: a random string of at least ${SHORTEST_KEY} characters, such as \`openssl rand -hex 32\` prints.`,
    );
  }
  if (!Array.isArray(kinds) || !kinds.every((kind) => KINDS.includes(kind))) {
    throw mustBe('kinds', "a list of 'email', 'phone' and 'card'", kinds);
  }
  if (!Array.isArray(patterns) || !patterns.every((pattern) => pattern instanceof RegExp)) {
    throw mustBe('patterns', 'a list of regular expressions', patterns);
  }
  const cipher = new Cipher(key);
  const numberKinds = [
    ...(kinds.includes('card') ? [cardNumbers()] : []),
    ...(kinds.includes('phone') ? [phoneNumbers()] : []),
  ];
  return {
    keyCheck: cipher.keyCheck,
    patterns: patterns.map((pattern) => new OwnPattern(pattern, cipher)),
    emailStandIn: kinds.includes('email')
      ? memoize((address) => emailStandIn(cipher, address))
      : undefined,
    numbers: numberKinds.map((kind) => new NumberFinder(kind, cipher)),
  };
}

function checkKey({ runId, standInKeyCheck }: Recording, keyCheck: string): void {
  if (standInKeyCheck === undefined || standInKeyCheck === keyCheck) return;
  const problem = standInKeyCheck.startsWith(`${VERSION}:`)
    ? 'were made with another key. Give standIns the key that it was recorded with'
    : 'were made by a newer release of agentrig. Upgrade';
  throw invalidArgument(
    `The stand-ins in the recording of run ${runId} ${problem}, or replay with \`redact: true\` and pass the stand-ins in place of the real values.`,
  );
}
