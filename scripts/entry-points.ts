import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The names of a package's entry points: `index` for its root, `redis` for `./redis`. */
export function entryPoints(packageFolder: string): string[] {
  const manifest = JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8'));
  return Object.keys(manifest.exports)
    .filter((subpath) => subpath !== './package.json')
    .map((subpath) => (subpath === '.' ? 'index' : subpath.slice('./'.length)));
}
