import { Refusal } from '../refusal.js';
import { type Cursor, matchAt } from './cursor.js';
import { findPaths, isBesideStrayName, type PathSpan } from './windows-paths.js';

/** Commands that begin like a JSON escape, and whose rest no line or column would start with. */
const SURE_LATEX = [
  String.raw`b(?:eta|egin|inom|oxed|ar|ig\w*|mod|old\w+|ullet|ackslash)(?![a-z])`,
  'f(?:rac|orall|box|lat|ootnote)(?![a-z])',
  'r(?:ho|ight|ightarrow|angle|floor|ceil)(?![a-z])',
  String.raw`t(?:imes|heta|ilde|frac|herefore)(?![a-z])|text(?:bf|it|rm|tt|sf|color)?\{`,
  'n(?:abla|otin|ewcommand|onumber)(?![a-z])|(?<=[^\\\\]{2}\\\\)neq [^=]',
].join('|');

/** Commands that could also be a line break before a short word, as in `\nu`. */
const LIKELY_LATEX = /n(?:u|e|eq|eg|i|ot|leq|geq|mid|ewline|oindent|orm)(?![a-zA-Z])/y;

const ESCAPE = /\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S]|$)/g;
const MEANINGS: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  '/': '/',
  '\\': '\\',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
};

/** Decodes every escape that has a meaning, and leaves other backslashes as they are. */
export function decodeEscapes(raw: string): string {
  return raw.replace(ESCAPE, (written, body: string) => meaningOf(body) ?? written);
}

/** The text of a whole string, which began at `offset`, with its stray backslashes kept. */
export function decodeString(
  raw: string,
  offset: number,
  cursor: Cursor,
  isSingleQuoted: boolean,
): string | Refusal {
  const isValid = !raw.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/g, '').includes('\\');
  if (isValid && (cursor.isLiteral || !MAY_BE_MISREAD.test(raw))) return decodeEscapes(raw);

  const reader = new BackslashReader(raw, isSingleQuoted);
  let decoded = '';
  let from = 0;
  let isRepaired = false;
  for (const { 0: written, 1: body = '', index } of raw.matchAll(ESCAPE)) {
    const reading = reader.read(index, body);
    if (reading === 'ambiguous') {
      return new Refusal('ambiguous_string', offset + index, `${written.trim()} has two readings`);
    }
    if (!isRepaired && (reading === 'text' || !/^["\\/bfnrtu]/.test(body))) {
      isRepaired = true;
      cursor.note('backslash', offset + index);
    }
    decoded += raw.slice(from, index) + ((reading === 'escape' && meaningOf(body)) || written);
    from = index + written.length;
  }
  return decoded + raw.slice(from);
}

function meaningOf(body: string): string | undefined {
  return body.length > 1 ? String.fromCharCode(Number.parseInt(body.slice(1), 16)) : MEANINGS[body];
}

/** Valid escapes that may really be a path, a pattern or LaTeX: `\frac` begins with a form feed. */
export const MAY_BE_MISREAD = /* @__PURE__ */ new RegExp(
  String.raw`\\(?:[bf]|r[a-z]|(?<=(?:\b[C-Z]:|[\x22 ]\.\.?|^\.\.?)\\)[nt]|${SURE_LATEX})`,
);

const LATEX_AT = /* @__PURE__ */ new RegExp(SURE_LATEX, 'y');
const HAS_LATEX = /* @__PURE__ */ new RegExp(
  String.raw`\\(?:${SURE_LATEX}|[([]|[ac-eg-mo-qsv-zA-Z][a-z]{2}|pi)`,
);
const STRAY = /\\(?:[^"'/bfnrtu]|u(?![\da-fA-F]{4})|$)/;
const WORD_BOUNDARIES = /(?<![^\s/(^|])\\b[\w(][^\\\s]{2,200}\\b(?!\w)/;
/** An escape before what may be the rest of a word, unless it is indentation after a line break. */
const BEGINS_WORD = /(?<!\\[nrt])\\(?:[nt][a-z]|r[a-zA-Z])/y;
const MATH_DELIMITER = /\$\$?|\\[()[\]]/g;

/** An `escape` is decoded, and `text` keeps its backslash. */
type Reading = 'escape' | 'text' | 'ambiguous';

/**
 * Judges the backslashes of one string, from left to right. The string as a whole is the evidence:
 * in `E:\Work\new` the `\W` shows that the writer was not escaping, so `\n` is no line break.
 */
class BackslashReader {
  readonly #raw: string;
  readonly #isSingleQuoted: boolean;
  readonly #hasStray: boolean;
  readonly #hasLatex: boolean;
  readonly #isPattern: boolean;
  readonly #hasPath: boolean;
  /** Both in reverse, so that what has been passed is popped. */
  readonly #paths: PathSpan[];
  readonly #delimiters: number[];
  #isInMath = false;

  constructor(raw: string, isSingleQuoted: boolean) {
    const unpaired = raw.replaceAll('\\\\', '__');
    const escapesBackslashes = unpaired !== raw;
    this.#raw = raw;
    this.#isSingleQuoted = isSingleQuoted;
    this.#hasStray = STRAY.test(isSingleQuoted ? unpaired.replace(/\\x[\da-f]{2}/g, '') : unpaired);
    this.#hasLatex = HAS_LATEX.test(unpaired);
    this.#isPattern =
      !escapesBackslashes &&
      (WORD_BOUNDARIES.test(raw) || (!raw.includes(' ') && /\\[dws][+*{]|^\^/.test(raw)));
    this.#paths = findPaths(raw).reverse();
    this.#hasPath = this.#paths.length > 0;
    this.#delimiters = Array.from(raw.matchAll(MATH_DELIMITER), ({ index }) => index).reverse();
  }

  read(index: number, body: string): Reading {
    const next = this.#raw.charAt(index + 2);
    const path = this.#pathAt(index);
    if (body === '\\') {
      if (path?.isShare && index === path.start) return 'text';
      // Beside unescaped commands, this may be LaTeX's own line break.
      return this.#hasStray && this.#hasLatex && /^\s/.test(next) ? 'ambiguous' : 'escape';
    }
    if (body === '"' || body === "'" || body === '/') return 'escape';
    if (path) return this.#readInPath(index, body, path);
    if (body.length === 5) return 'escape';
    if (body.length === 3) return this.#readHexadecimal();
    if (/^[bfnrt]$/.test(body)) return this.#readLetter(index, body);
    const isBrokenEscape = /^[\r\n]/.test(body) || (body === 'u' && /[\d{]/.test(next));
    return isBrokenEscape ? 'ambiguous' : 'text';
  }

  #readInPath(index: number, body: string, path: PathSpan): Reading {
    if (!/^[nrt]$/.test(body)) return 'text';
    const next = this.#raw.charAt(index + 2);
    // `\nDone` after a path is as likely a new line as a folder.
    const isName = body === 'n' ? /[a-z]/.test(next) : /\w/.test(next);
    return isName && index < path.certainUntil ? 'text' : 'ambiguous';
  }

  /** `\xe9` is an escape to Python, which writes single quotes, and text to a pattern. */
  #readHexadecimal(): Reading {
    if (this.#isPattern) return 'text';
    return this.#isSingleQuoted && !this.#hasStray ? 'escape' : 'ambiguous';
  }

  #readLetter(index: number, letter: string): Reading {
    if (this.#isPattern && (this.#hasStray || letter === 'b')) return 'text';
    if (matchAt(LATEX_AT, this.#raw, index + 1)) return 'text';
    if (!this.#hasStray && !this.#hasLatex) return 'escape';
    if (letter === 'b' || letter === 'f') return 'text';
    if (matchAt(BEGINS_WORD, this.#raw, index) === undefined) return 'escape';
    if (letter !== 'n') return this.#hasLatex ? 'text' : 'ambiguous';
    if (this.#hasLatex && matchAt(LIKELY_LATEX, this.#raw, index + 1)) {
      // A line break seldom follows a space.
      return this.#isInMathAt(index) || this.#raw[index - 1] === ' ' ? 'text' : 'ambiguous';
    }
    const mayBeFolder =
      /[\w ]/.test(this.#raw[index - 1] ?? ' ') &&
      (this.#hasPath || isBesideStrayName(this.#raw, index));
    return mayBeFolder ? 'ambiguous' : 'escape';
  }

  #pathAt(index: number): PathSpan | undefined {
    while ((this.#paths.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= index) this.#paths.pop();
    const path = this.#paths.at(-1);
    return path && path.start <= index ? path : undefined;
  }

  #isInMathAt(index: number): boolean {
    for (; (this.#delimiters.at(-1) ?? index) < index; this.#delimiters.pop()) {
      this.#isInMath = !this.#isInMath;
    }
    return this.#isInMath;
  }
}
