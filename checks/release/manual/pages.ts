import { type MarkedToken, marked } from 'marked';
import type { TextFile } from './read-files.js';

export interface Page {
  /** From the repository's root. */
  readonly path: string;
  /** At every depth, in the order of the text. */
  readonly tokens: readonly MarkedToken[];
}

export function parsePage({ path, text }: TextFile): Page {
  const tokens: MarkedToken[] = [];
  // Only an extension adds other tokens than marked's own.
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token as MarkedToken));
  return { path, tokens };
}
