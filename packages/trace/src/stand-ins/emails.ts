import type { Cipher } from './cipher.js';
import { type Findings, scan } from './found.js';

/** RFC 2606 reserves `.example`, so no mail to a stand-in is delivered. */
const DOMAIN = 'stand-in.example';
/** 75 bits. */
const NAME_LENGTH = 16;

/**
 * It starts at the `@`, and every part is bounded. Its letters are Latin, Greek and Cyrillic, since
 * scripts without spaces would join an address to the words around it.
 */
const ADDRESS =
  /@(?<=((?:[\w.+\u00c0-\u052f\u1e00-\u1eff-]|(?<=[odl])'){1,64})@)((?:[a-z\d\u00c0-\u052f-]{1,63}\.){1,8}(?:xn--[a-z\d]{2,24}|[a-z\u00c0-\u052f]{2,24}))/gi;
const LEADING_SIGNS = /^[._+'-]*/;
/** As in `logo@2x.png`. None of these is a top-level domain. */
const FILE_ENDING =
  /\.(?:png|jpe?g|gif|svg|webp|avif|[cm]?[jt]sx?|jsonl?|css|html?|pdf|csv|txt|eml)$/i;
/** As in `react@19.0.0-rc.next`. */
const VERSION = /^v?\d+\.[\dx]+(?:[.-]|$)/;

/** Case makes no other address, so a program may change it between two calls. */
export function emailStandIn(cipher: Cipher, address: string): string {
  const folded = address.toLowerCase();
  if (folded.endsWith(`@${DOMAIN}`)) return folded;
  return `${cipher.letters(`email|${folded}`, NAME_LENGTH)}@${DOMAIN}`;
}

export function findEmails(
  text: string,
  findings: Findings,
  standInOf: (address: string) => string,
): void {
  if (!text.includes('@')) return;
  let lastEnd = 0;
  scan(text, ADDRESS, ({ index, 1: before = '', 2: after = '' }) => {
    const name = text
      .slice(Math.max(lastEnd, index - before.length), index)
      .replace(LEADING_SIGNS, '');
    const domain = after.replace(FILE_ENDING, '');
    const [start, end] = [index - name.length, index + 1 + domain.length];
    const isLogin = name === 'git' || text.endsWith('://', start);
    if (!name || isLogin || !domain.includes('.') || VERSION.test(domain)) return 0;
    if (!findings.isFree(start, end)) return 0;
    findings.add(start, end, standInOf(text.slice(start, end)));
    lastEnd = end;
    return end - index;
  });
}
