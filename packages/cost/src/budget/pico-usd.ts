// Money is added up in whole picodollars, since sums of floating-point dollars drift.

/** The nearest whole number of picodollars. */
export function toPicoUsd(usd: number): bigint {
  // Shifting the decimal digits stays exact above $9,007, where multiplying would not.
  const [digits = '0', exponent = '0'] = usd.toExponential().split('e');
  const [whole = '0', fraction = ''] = digits.split('.');
  const shift = Number(exponent) + 12 - fraction.length;
  if (shift >= 0) return BigInt(whole + fraction) * 10n ** BigInt(shift);
  return BigInt(Math.round(usd * 1e12));
}

/** The nearest number of dollars. */
export function toUsd(picoUsd: bigint): number {
  return Number(`${picoUsd}e-12`);
}

/** What is left of `limit`, which is never less than nothing. */
export function leftOf(limit: bigint, used: bigint): bigint {
  return used < limit ? limit - used : 0n;
}
