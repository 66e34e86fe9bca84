import { join } from 'node:path';
import {
  packageDirectory,
  publishedFolders,
  repositoryRoot,
} from '../../../scripts/entry-points.js';
import { Project, run } from './project.js';

/** Packs the built packages as a release would. Returns each tarball's path, by package folder. */
export function packAll(root = repositoryRoot): Map<string, string> {
  const { directory } = new Project();
  return new Map(
    publishedFolders(root).map((folder) => {
      const tarball = join(directory, `${folder}.tgz`);
      run(packageDirectory(folder, root), 'pnpm', 'pack', '--out', tarball);
      return [folder, tarball];
    }),
  );
}
