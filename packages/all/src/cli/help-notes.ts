import { Help } from 'commander';

const WIDTH = 80;

/** Paragraphs for `addHelpText`, which prints its text without wrapping it. */
export function helpNotes(...paragraphs: string[]): () => string {
  return () => new Help().boxWrap(`\n${paragraphs.join('\n\n')}`, WIDTH);
}
