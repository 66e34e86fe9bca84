import { matchAt } from './match-at.js';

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
  /(?<![^\s"'`(=[])(?:[A-Za-z]:|\\\\[\w.$-]+|%\w+%|~|\.\.?|[\p{L}\p{N}_][\p{L}\p{N}_.-]*)(?=\\[^\\"'])/gu;
/** Ends at what no path can hold, and at the end of a sentence. */
const PATH_REST = /(?:[^"<>|?*:,;!.\\\r\n]|\.(?![\s\\]|$)|\.(?<=\\\.\.?)|\\(?!["']))*/y;
const FILE_ENDING = /\.[a-z]\w{0,4}$/i;
const STRAY = /\\(?:[^\\/bfnrtu]|u(?![\da-f]{4}))/i;
const CASED_STRAY = /\\[BFNRTU]/;

/** The unescaped paths in a string's source, in order. */
export function findPaths(raw: string): PathSpan[] {
  const paths: PathSpan[] = [];
  PATH_START.lastIndex = 0;
  for (let match = PATH_START.exec(raw); match; match = PATH_START.exec(raw)) {
    const { 0: root, index: start } = match;
    const rest = matchAt(PATH_REST, raw, start + root.length) ?? '';
    const [word = ''] = rest.split(' ', 1);
    const end = start + root.length + rest.length;
    const isWhole = start === 0 && end === raw.length;
    if (!isPath(root, word, isWhole ? rest : word)) {
      PATH_START.lastIndex = start + root.length + word.length;
      // Reading the same long sentence again for each of its words would be quadratic.
      if (rest.length > MAX_PATH_LENGTH) PATH_START.lastIndex = end;
      continue;
    }
    const certainUntil = isWhole ? end : start + root.length + word.length;
    paths.push({ start, end, certainUntil, isShare: root.startsWith('\\') });
    PATH_START.lastIndex = end;
  }
  return paths;
}

const MAX_PATH_LENGTH = 260;

function isPath(root: string, word: string, rest: string): boolean {
  const unpaired = word.replaceAll('\\\\', '');
  const hasStray = STRAY.test(unpaired) || CASED_STRAY.test(unpaired);
  if (root.endsWith(':')) return hasStray || (/[C-PR-Z]/.test(root) && readsAsFolders(rest));
  if (!/^[\p{L}\p{N}_]/u.test(root)) return hasStray;
  // With no drive, `x\times` and `a.txt\nb.txt` must not be taken for paths.
  if (!/^(?:\\[\p{L}\p{N}_.-]+)+$/u.test(word)) return false;
  return FILE_ENDING.test(word)
    ? hasStray || /\\[bfr][a-z]/.test(word)
    : hasStray && root.length > 2;
}

/** Tells `C:\new\table.txt`, in which every escape is valid, from the label in `C:\nno`. */
function readsAsFolders(rest: string): boolean {
  if (!/^(?:\\[bfnrt][a-z][^\\]*)+\\?$/.test(rest)) return false;
  return (
    !rest.startsWith('\\n') || FILE_ENDING.test(rest) || /^\\n(?:ew|otes|ode)|\\[bfrt]/.test(rest)
  );
}
