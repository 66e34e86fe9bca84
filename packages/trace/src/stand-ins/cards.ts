import { digitsOf, type NumberKind, standingAlone } from './number-kind.js';

/** The large networks issue no number that starts with it, and 16 digits stay a safe integer. */
const LEAD = '7';

/** The networks' first digits, by length. The Luhn check alone would pass one in ten of all ids. */
const ISSUED: Readonly<Record<number, RegExp>> = {
  14: /^3(?:0[0-5]|[689])/,
  15: /^3[47]/,
  16: /^(?:220[0-4]|22[2-9]|2[3-6]|27[0-2]|35|4|5[0-8]|6)/,
  19: /^(?:35|4|5[06-8]|6)/,
};

const UNGROUPED = /\d{14,16}/;
const GROUPED = /\d{4}([ .\u00a0-])(?:\d{4}\1\d{4}\1\d{2,4}|\d{6}\1\d{4,5})/;
/** Ungrouped, so many digits are more likely an id. */
const LONG = /\d{4}([ \u00a0-])(?:\d{4}\1){3}\d{3}/;

export function cardNumbers(): NumberKind {
  return {
    // The short form is tried first, since three more digits may be the security code.
    shapes: [UNGROUPED, GROUPED, LONG].map((shape) => ({
      pattern: standingAlone(shape),
      numberIn,
    })),
    label: /(?:card|(?<![a-z])(?:pan|cc))s?(?:[ _-]?(?:numbers?|num|no|nr))?/,
    fits,
    isStandIn,
    standInOf(cipher, digits) {
      const body = cipher.digitsAfter(LEAD, 'card', digits.slice(0, -1));
      return body + ((10 - luhnSum(`${body}0`)) % 10);
    },
  };
}

function numberIn(match: string): string | undefined {
  const digits = digitsOf(match);
  return fits(digits) && (isStandIn(digits) || ISSUED[digits.length]?.test(digits))
    ? match
    : undefined;
}

function fits(digits: string): boolean {
  return digits.length >= 12 && digits.length <= 19 && luhnSum(digits) === 0;
}

function isStandIn(digits: string): boolean {
  return digits.startsWith(LEAD);
}

function luhnSum(digits: string): number {
  let sum = 0;
  for (let fromEnd = 0; fromEnd < digits.length; fromEnd++) {
    const term = Number(digits.at(-1 - fromEnd)) * (1 + (fromEnd % 2));
    sum += term > 9 ? term - 9 : term;
  }
  return sum % 10;
}
