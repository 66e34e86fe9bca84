import { matchAt } from './cursor.js';

/** A Windows path that was written with single backslashes. */
export interface PathSpan {
  readonly start: number;
  readonly end: number;
  /** Past a space, the path may have ended and a sentence gone on. */
  readonly certainUntil: number;
  /** It begins with `\\server`. */
  readonly isShare: boolean;
}

/** A drive, a share, a variable, `.\` or a plain first folder, at the start of a word. */
const PATH_START =
  /(?:\b[A-Za-z]:|(?<![^\s"'`(=[])(?:\\\\[\w.$-]+|%\w+%|~|\.\.?|[\p{L}\p{N}_][\p{L}\p{N}_.-]*))(?=\\[^\\"'])/gu;
/** Ends at what no path can hold, and at the end of a sentence. */
const PATH_REST = /(?:[^"<>|?*:,;!.\\\r\n]|\.(?![\s\\]|$)|\.(?<=\\\.\.?)|\\(?!["'])){0,400}/y;
const FILE_ENDING = /\.[a-z]\w{0,4}$/i;
const STRAY = /\\(?:[^\\/bfnrtu]|u(?![\da-fA-F]{4}))/;
/** Neither an escape, nor a botched one. */
const STRAY_NAME = /\\(?![bfnrt]|u\d|u[\da-fA-F]{4}|x[\da-f]{2})[\p{L}\p{N}]/u;
const COMMON_FOLDER = /^\\(?:new|notes|node(?:js)?|temp|tmp|tests?|tools)(?:folder|dir)?(?![a-z])/;

/** The unescaped paths in a string's source, in order. */
export function findPaths(raw: string): PathSpan[] {
  const paths: PathSpan[] = [];
  PATH_START.lastIndex = 0;
  for (let match = PATH_START.exec(raw); match; match = PATH_START.exec(raw)) {
    const { 0: root, index: start } = match;
    const rest = matchAt(PATH_REST, raw, start + root.length) ?? '';
    const end = start + root.length + rest.length;
    const [word = ''] = rest.split(' ', 1);
    const isWholeString = start === 0 && end === raw.length;
    const certain = isWholeString ? rest : word;
    const certainUntil = start + root.length + certain.length;
    const isFound = isPath(root, word, certain, isWholeString);
    if (isFound) paths.push({ start, end, certainUntil, isShare: root.startsWith('\\') });
    PATH_START.lastIndex = isFound ? end : certainUntil;
  }
  return paths;
}

function isPath(root: string, word: string, rest: string, isWholeString: boolean): boolean {
  const hasStray = STRAY.test(rest.replaceAll('\\\\', ''));
  const isFolders = readsAsFolders(rest, isWholeString);
  if (root.endsWith(':')) return hasStray || (/[C-PR-Z]/.test(root) && isFolders);
  if (!/^[\p{L}\p{N}_]/u.test(root)) return hasStray || isFolders;
  // With no drive, `x\times` and `a.txt\nb.txt` must not be taken for paths.
  if (!/^(?:\\[\p{L}\p{N}_.-]+)+$/u.test(word)) return false;
  if (FILE_ENDING.test(word)) return STRAY_NAME.test(word) || /\\[bfr][a-z]/.test(word);
  return root.length > 2 && word.search(STRAY_NAME) === 0;
}

/** Tells `C:\new\table.txt`, in which every escape is valid, from the label in `C:\nno`. */
function readsAsFolders(rest: string, isWholeString: boolean): boolean {
  if (!/^(?:\\[bfnrt][a-z][^\\]*)+\\?$/.test(rest)) return false;
  if (/^\\[bfr]/.test(rest) || COMMON_FOLDER.test(rest)) return true;
  // Inside a text, `Appendix C:\nreadme.md` is a heading and a line break.
  return isWholeString && (FILE_ENDING.test(rest) || /.\\[bfrt]/.test(rest));
}

/** Whether a backslash near `index`, in the same word, stands before a name. */
export function isBesideStrayName(raw: string, index: number): boolean {
  const before = raw
    .slice(Math.max(0, index - 60), index)
    .split(' ')
    .at(-1);
  const [after] = raw.slice(index, index + 60).split(' ', 1);
  return STRAY_NAME.test(`${before}${after}`.replaceAll('\\\\', ''));
}
