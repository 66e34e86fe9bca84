/** Dollars with cents, and with as many more digits as a small amount needs: `$0.0054`. */
export function formatUsd(amount: number): string {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 12 };
  return `$${amount.toLocaleString('en-US', digits)}`;
}
