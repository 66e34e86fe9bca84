/** A short quoted run, so that a bracket in a string is not counted, or one bracket. */
const TOKEN = /\\"|"(?:[^"\\\n]|\\.){0,500}"|(?<=[[{:,] ?)'[^'\n]{0,500}'|[[\]{}()]/g;

/**
 * Where a broken value ends, given how many brackets are open at `from`. Nothing inside it may be
 * taken for an answer. A `)` closes a lone bracket too, as in the interval `[0, 10)`.
 */
export function endOfBrackets(
  text: string,
  from: number,
  open: number,
  mayBeInterval: boolean,
): number | undefined {
  let depth = open;
  let parentheses = 0;
  TOKEN.lastIndex = from;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === '(') parentheses++;
    else if (token === ')' && parentheses > 0) parentheses--;
    else if (token === ')' && mayBeInterval && depth === 1) depth--;
    if (depth <= 0) return TOKEN.lastIndex;
  }
  return undefined;
}
