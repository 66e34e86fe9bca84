import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageDirectory, publishedFolders } from '../../scripts/entry-points.js';
import { Project, run } from './project.js';

/** Packs the built packages as a release would, and returns the tarballs' paths. */
export function packAll(): string[] {
  const { directory } = new Project();
  for (const folder of publishedFolders()) {
    run(packageDirectory(folder), 'pnpm', 'pack', '--pack-destination', directory);
  }
  return readdirSync(directory)
    .filter((file) => file.endsWith('.tgz'))
    .map((file) => join(directory, file));
}
