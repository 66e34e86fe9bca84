/** Everyday patterns such as `\d{3}\-\d{4}` are errors under the Unicode flag. */
export function compilePattern(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}
