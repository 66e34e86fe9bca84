import { join } from 'node:path';
import { packageDirectory, publishedFolders } from '../../../scripts/entry-points.js';
import { Project, run } from './project.js';

/** Packs the built packages as a release would. Returns each tarball's path, by package folder. */
export function packAll(): Map<string, string> {
  const { directory } = new Project();
  return new Map(
    publishedFolders().map((folder) => {
      const tarball = join(directory, `${folder}.tgz`);
      run(packageDirectory(folder), 'pnpm', 'pack', '--out', tarball);
      return [folder, tarball];
    }),
  );
}
