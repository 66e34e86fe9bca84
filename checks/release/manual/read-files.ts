import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '../../../scripts/entry-points.js';

export interface TextFile {
  /** From the repository's root. */
  readonly path: string;
  readonly text: string;
}

/** The files that match git pathspecs, whether or not they are committed yet. */
export function readFiles(...pathspecs: string[]): TextFile[] {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '--', ...pathspecs];
  const listing = execFileSync('git', args, { cwd: repositoryRoot, encoding: 'utf8' });
  const paths = listing.split('\n').filter(Boolean);
  return paths.map((path) => ({ path, text: readFileSync(join(repositoryRoot, path), 'utf8') }));
}
