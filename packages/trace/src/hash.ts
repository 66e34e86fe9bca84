/** 53 bits from two multiplicative hashes. The shifts feed high bits back into low ones. */
export function hash(text: string): number {
  let high = 1;
  let low = 2;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x85ebca6b);
    low = Math.imul(low ^ (low >>> 13) ^ code, 0xc2b2ae35);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
