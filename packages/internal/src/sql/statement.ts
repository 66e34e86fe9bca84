/** What a parameter may be. Amounts beyond 2⁵³ travel as text. */
export type SqlValue = string | number | null;

/** SQL and its parameters, kept apart. `texts` has one more item than `values`. */
export interface Statement {
  readonly texts: readonly string[];
  readonly values: readonly SqlValue[];
}

/** Makes each interpolated value a parameter. An interpolated statement becomes part of this one. */
export function sql(
  texts: readonly string[],
  ...parts: readonly (SqlValue | Statement)[]
): Statement {
  const allTexts = [texts[0] ?? ''];
  const values: SqlValue[] = [];
  for (const [index, part] of parts.entries()) {
    const inner = typeof part === 'object' && part ? part : { texts: ['', ''], values: [part] };
    const [first, ...rest] = inner.texts;
    allTexts.push(`${allTexts.pop()}${first}`, ...rest);
    allTexts.push(`${allTexts.pop()}${texts[index + 1]}`);
    values.push(...inner.values);
  }
  return { texts: allTexts, values };
}

/** SQL that is the program's own, such as a table's name. Never pass it a user's text. */
export function raw(text: string): Statement {
  return { texts: [text], values: [] };
}

/** The parts with commas between them, as for `IN (…)` or `VALUES`. There must be at least one. */
export function list(parts: readonly (SqlValue | Statement)[]): Statement {
  return sql(['', ...parts.slice(1).map(() => ', '), ''], ...parts);
}

/** Longer keys are replaced by a digest, since PostgreSQL cannot index much over 2,700 bytes. */
const MAX_KEY_LENGTH = 256;

/**
 * The text under which a row with this id is found. JSON keeps the parts apart, and escapes the NUL
 * characters and lone surrogates that a database would refuse or alter. Stored rows depend on it.
 */
export function rowKey(...id: readonly (string | undefined)[]): string {
  const text = JSON.stringify(id);
  if (text.length <= MAX_KEY_LENGTH) return text;
  const { createHash } = process.getBuiltinModule('node:crypto');
  return `sha256:${createHash('sha256').update(text).digest('hex')}`;
}
