import type { TextFile } from './read-files.js';

/** Counts as `wc -w` does, so code and the borders of tables count too. */
export function excessWordsIn(files: readonly TextFile[], limit: number): string[] {
  const words = files.flatMap(({ text }) => text.match(/\S+/g) ?? []).length;
  return words > limit
    ? [`${words} words in ${files.length} pages, and the limit is ${limit}`]
    : [];
}
