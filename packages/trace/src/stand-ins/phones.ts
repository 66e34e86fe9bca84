import { digitsOf, type NumberKind, type NumberShape, standingAlone } from './number-kind.js';

const INTERNATIONAL = /\+[1-9](?:[ .()\u00a0\u2011\u2013-]{0,2}\d){9,14}/;
/** With nothing but spaces it may be a list of numbers, so the digits must be possible too. */
const NORTH_AMERICAN =
  /(?:1[ .-]?)?\(\d{3}\)[ \u00a0-]?\d{3}[ .\u2011\u2013-]?\d{4}|(?:1[ .-])?(?:\d{3}[ .\u2011\u2013-]\d{3}[.\u2011\u2013-]|[2-9]\d\d[ \u00a0][2-9]\d\d[ \u00a0])\d{4}/;
/** With the 0 that most other countries dial first. After a group of digits, it may be in an IBAN. */
const NATIONAL =
  /(?<!\d{4} |\d:)(?:0[1-9]([ .-])\d\d(?:\1\d\d){3}|(?:\(0[1-9]\d{0,3}\) ?|0[1-9]\d{0,3}[ -])(?:\d{3,4}[ -]\d{3,4}|\d{6,8}))/;

/** No country code, area code or dialing prefix begins like one of these. */
const STAND_IN = /^(?:10|110\d{8}$|000|00\d{0,9}$)/;
const DECIMAL = /^\+[\d ]+\.\d+$/;

export function phoneNumbers(): NumberKind {
  const shapes: NumberShape[] = [
    { pattern: standingAlone(INTERNATIONAL), numberIn: internationalIn },
    { pattern: standingAlone(NORTH_AMERICAN), numberIn: (match) => match },
    { pattern: standingAlone(NATIONAL), numberIn: nationalIn },
  ];
  return {
    shapes,
    label:
      /(?:(?<!(?<![a-z])i|head|micro|smart)phone|mobile|msisdn|whatsapp|(?<![a-z])(?:tel|cell|fax))s?(?:[ _-]?(?:numbers?|num|no|nr))?|(?:call|text|reach) (?:me|us|him|her|them) (?:at|on)/,
    fits: ({ length }) => length >= 7 && length <= 15,
    isStandIn: (digits) => STAND_IN.test(digits),
    standInOf(cipher, digits) {
      const national = withoutCode1(digits);
      if (national !== digits) return `1${cipher.digitsAfter('10', 'phone', national)}`;
      // After `00`, a long number has a country code.
      const zeros = digits.length > 11 ? '000' : '00';
      return cipher.digitsAfter(digits.startsWith('0') ? zeros : '10', 'phone', digits);
    },
  };
}

/** The country code 1 is often left out, and the rest is then still the same number. */
export function withoutCode1(digits: string): string {
  return digits.length === 11 && digits.startsWith('1') ? digits.slice(1) : digits;
}

/** Ends with the group that makes it long enough, since another number may follow after a space. */
function internationalIn(match: string): string | undefined {
  const hasCode1 = /^1[^0]/.test(digitsOf(match));
  let count = 0;
  let number = match;
  for (const { index, 0: group } of match.matchAll(/\d+/g)) {
    count += group.length;
    number = match.slice(0, index + group.length);
    if (count >= (hasCode1 ? 11 : 12) && /\s/.test(match.charAt(number.length))) break;
  }
  // Some forms write a dot after the country code, but no amount has so many decimals.
  const isAmount = DECIMAL.test(number) && !/^\+\d{1,3}\.\d{9}/.test(number);
  return isAmount || (hasCode1 && count !== 11) ? undefined : number;
}

function nationalIn(match: string): string | undefined {
  const { length } = digitsOf(match);
  return length === 10 || length === 11 ? match : undefined;
}
