/** Estimates the o200k tokens of a text. */
export function estimateText(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 4);
}
