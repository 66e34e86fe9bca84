/** Whether `value`, written out again, has all the significant digits of `written`. */
export function keepsDigits(written: string, value: number): boolean {
  return Number.isFinite(value) && significantDigits(written) === significantDigits(String(value));
}

function significantDigits(written: string): string {
  const digits = written.replace(/e.*|\D/gi, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end).replace(/^0+/, '');
}
